import { scanHtml } from '../html/scanner.js'
import { type Layer, rootOffset, verbatim } from '../layer.js'
import type { Scan, Scope } from '../scan.js'
import { attributeLists } from './attributes.js'
import { readBlocks } from './blocks.js'
import { FLAVORS, type Flavor, type Slugs } from './flavors.js'
import { type Heading, readHeading } from './headings.js'
import { MAY_REFER, readSpans, type Span } from './inline.js'
import { between, headingIds, INCLUDED_ANCHORS, type InlineParser } from './slugs.js'
import { addRange, joined, type Ranges } from './text.js'

export interface MarkdownOptions {
  /** Reads JSX, `{expressions}` and `import` lines in place of HTML blocks and indented code. */
  mdx?: boolean
  slugs?: Slugs
}

/** By label: the number that each footnote shows, and how often it has been called. */
interface Footnotes {
  readonly numbers: Map<string, number>
  readonly calls: Map<string, number>
}

interface Page {
  readonly headings: Heading[]
  /** The ids that attribute lists give outside headings. */
  readonly listed: string[]
  /** Whether part of its text comes from another file. */
  readonly includes: boolean
  readonly parser: InlineParser
}

function addReferences(content: Layer, spans: readonly Span[], scan: Scan, scope: Scope): void {
  const { references } = scan
  const first = references.length
  const html: Ranges = []
  for (const span of spans) {
    if (span.type === 'html') {
      const { ranges } = span
      for (let at = 0; at < ranges.length; at += 2) addRange(html, ranges[at] as number, ranges[at + 1] as number)
    } else if ('destination' in span && span.destination !== undefined) {
      references.push({ kind: span.type, value: span.destination, scope })
    }
  }
  if (html.length === 0) return
  // A paragraph's tags are read together, because `<svg>` changes the meaning of those after it.
  scanHtml(joined(content, html, 'markdown-html'), scan, scope)
  const ordered = references.splice(first).sort((a, b) => rootOffset(a.value, 0) - rootOffset(b.value, 0))
  for (const reference of ordered) references.push(reference)
}

/** Adds the ids of the footnotes that a block calls. */
function addFootnotes(source: string, spans: readonly Span[], notes: Footnotes, flavor: Flavor, scan: Scan): void {
  for (const span of spans) {
    if (span.type !== 'footnote') continue
    const call = (notes.calls.get(span.label) ?? 0) + 1
    notes.calls.set(span.label, call)
    if (call === 1) notes.numbers.set(span.label, notes.numbers.size + 1)
    scan.anchors.push(...flavor.footnoteIds(source.slice(span.start + 2, span.end - 1), call))
  }
}

/** Adds a document's references, and all its anchors but those of headings, to `scan`. */
function readPage(document: Layer, scan: Scan, mdx: boolean, flavor: Flavor): Page {
  const scope: Scope = { base: undefined, parent: undefined }
  const notes: Footnotes = { numbers: new Map(), calls: new Map() }
  const hasLists = flavor.attributes !== undefined && flavor.attributes !== 'heading'
  const { include } = flavor
  const matters = (text: string): boolean =>
    MAY_REFER.test(text) || (hasLists && text.includes('{')) || include?.test(text) === true
  const outline = readBlocks(document, { mdx, python: flavor.python === true, matters }, scan.faults)
  const headings: Heading[] = []
  const listed: string[] = []
  for (const { type, content } of outline.blocks) {
    if (type === 'definition') scan.references.push({ kind: type, value: content, scope })
    else if (type === 'html') scanHtml(content, scan, scope)
    else {
      const trimmed = verbatim(content, 0, content.text.trimEnd(), 'none')
      const spans = readSpans(trimmed, outline, mdx)
      addReferences(trimmed, spans, scan, scope)
      addFootnotes(trimmed.text, spans, notes, flavor, scan)
      if (type === 'heading') headings.push(readHeading(trimmed.text, spans, notes.numbers))
      else if (hasLists) for (const { id } of attributeLists(trimmed.text, spans)) if (id) listed.push(id)
    }
  }
  const spans = (source: string): Span[] => readSpans(verbatim(document, 0, source, 'none'), outline, mdx)
  const text = (source: string): string => readHeading(source, spans(source), notes.numbers).text
  // Code is not among the blocks, so an included listing hides nothing.
  const includes =
    include !== undefined &&
    outline.blocks.some(({ content }) => include.test(content.text) && include.test(withoutCode(content.text, spans)))
  return { headings, listed, includes, parser: { spans, text } }
}

function withoutCode(source: string, spans: InlineParser['spans']): string {
  const code = spans(source).filter(({ type }) => type === 'code')
  return between(source, code, String, false)
}

/** Adds a document's references, and its HTML and footnote ids, to `scan`. Returns its headings, not yet slugged. */
export function readMarkdown(document: Layer, scan: Scan, { mdx = false }: MarkdownOptions = {}): Heading[] {
  return readPage(document, scan, mdx, FLAVORS.github).headings
}

/** Finds the references and anchors in CommonMark with GitHub's extensions, or in MDX. */
export function scanMarkdown(document: Layer, scan: Scan, options: MarkdownOptions = {}): void {
  const { mdx = false, slugs = 'github' } = options
  const flavor = FLAVORS[slugs]
  const { headings, listed, includes, parser } = readPage(document, scan, mdx, flavor)
  for (const id of [...listed, ...headingIds(headings, listed, flavor, parser)]) scan.anchors.push(id)
  if (!includes) return
  scan.anchors.push(INCLUDED_ANCHORS)
  // What an include will put in an attribute is not known.
  for (const reference of scan.references.splice(0)) {
    if (!flavor.include?.test(reference.value.text)) scan.references.push(reference)
  }
}
