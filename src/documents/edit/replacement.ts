import { type Layer, parentOffset, type Quoting, rootOffset, verbatim } from '../layer.js'
import type { Reference } from '../scan.js'
import { ABSOLUTE } from '../url-list.js'
import { commonEnds, keptEnds } from './cut.js'
import { escapeThrough } from './escape.js'
import { autolinkSource, fitted } from './fit.js'

/** Text that takes the place of a stretch of the document's text. */
export interface Replacement {
  readonly start: number
  readonly end: number
  readonly written: string
  /** The reference that a scanner will then find. */
  readonly reads: string
}

/** Text that no context escapes. */
const PLAIN = /^[\w./#%?+~:@-]+$/
const CDATA_MARK = /<!\[CDATA\[|\]\]>/
const CAN_BE_EMPTY: ReadonlySet<Quoting> = new Set(['attribute-double', 'attribute-single', 'markdown-angle'])

const isAutolink = ({ quoting }: Layer): boolean => quoting === 'markdown-autolink' || quoting === 'markdown-literal'

/** The layers from `value` outwards, each with the text that the value is written as in its parent. */
function writtenForms(value: Layer): { quoting: Quoting; written: string }[] {
  const forms = []
  let start = 0
  let end = value.text.length
  for (let layer = value; layer.parent !== undefined; layer = layer.parent) {
    start = parentOffset(layer, start)
    end = parentOffset(layer, end)
    forms.push({ quoting: layer.quoting, written: layer.parent.text.slice(start, end) })
  }
  return forms
}

/** Replaces a whole value together with the delimiters that it lacks. */
function delimited(value: Layer, open: string, text: string, close: string, encoding: string): Replacement {
  const parent = value.parent as Layer
  const [start, end] = [rootOffset(value, 0), rootOffset(value, value.text.length)]
  const around = (delimiter: string): string => escapeThrough(parent, delimiter, encoding)
  const inside = escapeThrough({ ...value, quoting: 'attribute-double' }, text, encoding)
  return { start, end, written: around(open) + inside + around(close), reads: text }
}

/** Where the old or the new value is empty, and that takes more than the usual. */
function emptyCase(value: Layer, text: string, encoding: string): Replacement | string | undefined {
  if (value.quoting === 'attribute-unquoted') {
    const hasEquals = (value.parent as Layer).text.slice(0, value.offset).trimEnd().endsWith('=')
    return delimited(value, hasEquals || value.text !== '' ? '"' : '="', text, '"', encoding)
  }
  if (text !== '' || CAN_BE_EMPTY.has(value.quoting)) return undefined
  if (value.quoting === 'markdown-bare') return delimited(value, '<', '', '>', encoding)
  return 'an empty reference cannot be written here'
}

function between(value: Layer, [head, tail]: [number, number], written: string, reads: string): Replacement {
  return { start: rootOffset(value, head), end: rootOffset(value, value.text.length - tail), written, reads }
}

/** The general path of `replacement`. */
export function escapedReplacement(reference: Reference, wanted: string, encoding: string): Replacement | string {
  let { value } = reference
  const forms = writtenForms(value)
  if (forms.some(({ quoting }) => quoting === 'opaque')) {
    return 'it is not written out here, but comes from an entity, base64 or part of a CDATA section'
  }
  if (forms.some(({ quoting, written }) => quoting === 'foreign-text' && CDATA_MARK.test(written))) {
    return 'it is partly inside a CDATA section'
  }
  const reads = fitted(reference, wanted, encoding)
  if (reference.kind === 'sitemap' && !ABSOLUTE.test(reads)) return 'a text sitemap holds only absolute URLs'
  const special = reads === '' || value.text === '' ? emptyCase(value, reads, encoding) : undefined
  if (special !== undefined) return special

  let text = reads
  if (isAutolink(value)) {
    const source = autolinkSource(value, reads)
    if (source === undefined) return 'the new reference would not be read as an autolink; write it as [text](reference)'
    text = source
    value = verbatim(value.parent as Layer, value.offset, forms[0]?.written as string, value.quoting)
  }
  // Text that goes in and out of CDATA sections has one quoting only when taken whole.
  const isMixed = forms.some(({ quoting, written }) => quoting.startsWith('xml-') && CDATA_MARK.test(written))
  const ends: [number, number] = isMixed ? [0, 0] : keptEnds(value, text, encoding)
  return between(value, ends, escapeThrough(value, text.slice(ends[0], text.length - ends[1]), encoding), reads)
}

/** Whether neither the old reference nor the new one involves any escape or special rule. */
function isPlain({ kind, value }: Reference, text: string): boolean {
  if (kind === 'sitemap' || isAutolink(value)) return false
  for (let layer: Layer | undefined = value; layer !== undefined; layer = layer.parent) {
    if (layer.shifts !== undefined || layer.quoting === 'opaque') return false
  }
  return PLAIN.test(text) && PLAIN.test(value.text)
}

/** The least change that makes a reference read as `text`, or the reason why there is none. */
export function replacement(reference: Reference, text: string, encoding: string): Replacement | string {
  if (!isPlain(reference, text)) return escapedReplacement(reference, text, encoding)
  const ends = commonEnds(reference.value.text, text)
  return between(reference.value, ends, text.slice(ends[0], text.length - ends[1]), text)
}
