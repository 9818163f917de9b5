import { utf8toStringLoose } from '@exodus/bytes/utf8.js'

/** How a piece of text is set off in the text around it, which decides what an edit to it must escape. */
export type Quoting =
  | 'none'
  | 'attribute-double'
  | 'attribute-single'
  | 'attribute-unquoted'
  | 'list-item'
  /** The text of an SVG element in HTML, which can go in and out of CDATA sections. */
  | 'foreign-text'
  | 'css-double'
  | 'css-single'
  | 'css-url'
  | 'markdown-angle'
  | 'markdown-bare'
  | 'markdown-autolink'
  | 'markdown-literal'
  | 'markdown-html'
  | 'markdown-cell'
  | 'xml-text'
  | 'xml-cdata'
  /** Text with no place of its own in the source, as inside base64. It cannot be edited. */
  | 'opaque'

/**
 * A piece of a document with one level of escaping undone, and the way back to where it was written.
 * A `url()` in a `style` attribute in a `srcdoc` is three layers above the document.
 */
export interface Layer {
  readonly text: string
  readonly parent: Layer | undefined
  /** Where `text` starts in the parent. */
  readonly offset: number
  /** For each escape undone, where it ends here and then where it ends in the parent. */
  readonly shifts: readonly number[] | undefined
  readonly quoting: Quoting
  /** Set where `text` is undecoded UTF-8, one character for each of these bytes. */
  readonly utf8: Uint8Array | undefined
}

/** One format's escapes: a global expression that finds them, and what each stands for. */
export interface Escapes {
  readonly pattern: RegExp
  readonly decode: (written: string, offset: number) => string
}

const NON_ASCII = /[\x80-\xff]+/g

export function rootLayer(text: string, utf8?: Uint8Array): Layer {
  return { text, parent: undefined, offset: 0, shifts: undefined, quoting: 'none', utf8 }
}

/** A part of `parent` that is known to need no decoding. */
export function verbatim(parent: Layer, offset: number, text: string, quoting: Quoting): Layer {
  return { text, parent, offset, shifts: undefined, quoting, utf8: undefined }
}

function undo(parent: Layer, offset: number, end: number, quoting: Quoting, { pattern, decode }: Escapes): Layer {
  const written = parent.text.slice(offset, end)
  let shifts: number[] | undefined
  let text = ''
  let done = 0
  pattern.lastIndex = 0
  for (let match = pattern.exec(written); match !== null; match = pattern.exec(written)) {
    const decoded = decode(match[0], offset + match.index)
    if (decoded === match[0]) continue
    text += written.slice(done, match.index) + decoded
    done = pattern.lastIndex
    shifts ??= []
    shifts.push(text.length, offset + done)
  }
  return { text: text + written.slice(done), parent, offset, shifts, quoting, utf8: undefined }
}

/** The part of `parent` from `start` to `end`, as characters and with `escapes` undone. */
export function excerpt(parent: Layer, start: number, end: number, quoting: Quoting, escapes?: Escapes): Layer {
  const { utf8 } = parent
  if (utf8 !== undefined && parent.text.slice(start, end).search(NON_ASCII) !== -1) {
    const decode = (run: string, at: number): string => utf8toStringLoose(utf8.subarray(at, at + run.length))
    const decoded = undo(parent, start, end, 'none', { pattern: NON_ASCII, decode })
    return excerpt(decoded, 0, decoded.text.length, quoting, escapes)
  }
  if (escapes === undefined) return verbatim(parent, start, parent.text.slice(start, end), quoting)
  return undo(parent, start, end, quoting, escapes)
}

/** How many escapes end at or before `index`. */
export function shiftsUpTo(shifts: readonly number[], index: number): number {
  let low = 0
  let high = shifts.length / 2
  while (low < high) {
    const middle = (low + high) >>> 1
    if ((shifts[2 * middle] as number) <= index) low = middle + 1
    else high = middle
  }
  return low
}

/** Where the character at `index` of a layer was written in its parent. */
export function parentOffset({ offset, shifts }: Layer, index: number): number {
  if (shifts === undefined) return offset + index
  const count = shiftsUpTo(shifts, index)
  return count === 0 ? offset + index : (shifts[2 * count - 1] as number) + index - (shifts[2 * count - 2] as number)
}

/** Where the character at `index` of a layer was written in the document's text. */
export function rootOffset(layer: Layer, index: number): number {
  let offset = index
  for (let inner = layer; inner.parent !== undefined; inner = inner.parent) offset = parentOffset(inner, offset)
  return offset
}
