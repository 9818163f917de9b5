import { type Layer, parentOffset } from '../layer.js'
import { LITERAL_START, readAutolink, readLiteral, type Spoiler } from './autolinks.js'
import type { Outline } from './blocks.js'
import { inlineHtmlEnd } from './html.js'
import { labelEnd, normalizeLabel, readResource } from './links.js'
import { JavaScript } from './mdx.js'
import { matchEnd, type Ranges } from './text.js'

/** Text without any of these holds no reference, anchor or footnote call. */
export const MAY_REFER = /\]\(|[<@]|:\/\/|www\.|\[\^/i

const SPECIAL = new RegExp(`\\\\[!-/:-@[-\`{-~]|\`+|!?\\[|[\\]<{]|${LITERAL_START.source}`, 'gi')
const BACKTICKS = /`+/g
const FOOTNOTE_CALL = /\[\^[^\s[\]]{1,999}\]/y

/** A stretch of inline content that is not plain text. */
export type Span = { readonly start: number; readonly end: number } & (
  | { readonly type: 'code' | 'hidden' }
  | { readonly type: 'footnote'; readonly label: string }
  | { readonly type: 'html'; readonly ranges: Ranges }
  | { readonly type: 'autolink'; readonly destination: Layer }
  /** `link` is all that follows the link's text. A reference-style link has no destination of its own. */
  | { readonly type: 'link'; readonly destination: Layer | undefined; readonly open: number }
  | { readonly type: 'image'; readonly destination: Layer | undefined }
)

/** A `[` or `![` that waits for its `]`, with how many spans and links there were before it. */
interface Opener {
  readonly bracket: number
  readonly isImage: boolean
  readonly spans: number
  readonly links: number
}

/** The second phase of CommonMark's parsing strategy. Emphasis binds less tightly than links, so it is left out. */
class InlineReader {
  readonly #content: Layer
  readonly #text: string
  readonly #outline: Outline
  readonly #javaScript: JavaScript | undefined
  readonly #spans: Span[] = []
  readonly #openers: Opener[] = []
  #links = 0
  readonly #spoiler: Spoiler = { underscore: -1 }
  #absentClosers: Set<RegExp> | undefined
  /** Where the last run of backticks of each length starts; made when a code span first fails to close. */
  #lastBackticks: Map<number, number> | undefined

  constructor(content: Layer, outline: Outline, mdx: boolean) {
    this.#content = content
    this.#text = content.text
    this.#outline = outline
    this.#javaScript = mdx ? new JavaScript(content.text) : undefined
  }

  read(): Span[] {
    SPECIAL.lastIndex = 0
    for (let match = SPECIAL.exec(this.#text); match !== null; match = SPECIAL.exec(this.#text)) {
      const span = this.#span(match[0], match.index)
      if (span === undefined) continue
      this.#spans.push(span)
      SPECIAL.lastIndex = span.end
    }
    return this.#spans
  }

  #span(token: string, start: number): Span | undefined {
    switch (token[0]) {
      case '\\':
        return undefined
      case '`':
        return this.#code(start, token.length)
      case '!':
      case '[':
        return this.#open(start + token.length - 1, token === '![')
      case ']':
        return this.#close(start)
      case '<':
        return this.#angle(start)
      case '{': {
        const end = this.#javaScript?.expressionEnd(start) ?? -1
        return end === -1 ? undefined : { type: 'hidden', start, end }
      }
      default:
        return this.#literal(start)
    }
  }

  #code(start: number, length: number): Span | undefined {
    if (this.#lastBackticks !== undefined && (this.#lastBackticks.get(length) ?? -1) <= start) return undefined
    BACKTICKS.lastIndex = start + length
    for (let run = BACKTICKS.exec(this.#text); run !== null; run = BACKTICKS.exec(this.#text)) {
      if (run[0].length === length) return { type: 'code', start, end: BACKTICKS.lastIndex }
    }
    this.#lastBackticks = new Map(Array.from(this.#text.matchAll(BACKTICKS), (run) => [run[0].length, run.index]))
    return undefined
  }

  #open(bracket: number, isImage: boolean): Span | undefined {
    const end = isImage ? -1 : matchEnd(FOOTNOTE_CALL, this.#text, bracket)
    const call = end === -1 ? undefined : this.#footnote(bracket, end)
    if (call === undefined) this.#openers.push({ bracket, isImage, spans: this.#spans.length, links: this.#links })
    return call
  }

  #footnote(start: number, end: number): Span | undefined {
    const label = normalizeLabel(this.#text.slice(start + 2, end - 1))
    return this.#outline.footnotes.has(label) ? { type: 'footnote', start, end, label } : undefined
  }

  #close(start: number): Span | undefined {
    const opener = this.#openers.pop()
    // Links do not nest: the innermost wins.
    if (opener === undefined || (!opener.isImage && opener.links < this.#links)) return undefined
    const { bracket, isImage } = opener
    const resource = this.#text[start + 1] === '(' ? readResource(this.#content, start + 1) : undefined
    const end = resource?.end ?? this.#referenceEnd(bracket, start + 1)
    const destination = resource?.destination
    if (!isImage) {
      if (end === -1) return undefined
      this.#links++
      return { type: 'link', start, end, destination, open: bracket }
    }
    const isCall = end === -1 && matchEnd(FOOTNOTE_CALL, this.#text, bracket) === start + 1
    const span: Span | undefined =
      end !== -1
        ? { type: 'image', start: bracket - 1, end, destination }
        : isCall
          ? this.#footnote(bracket, start + 1)
          : undefined
    // An image's description becomes plain text, so what looks like a link in it is none.
    if (span !== undefined) this.#spans.length = opener.spans
    return span
  }

  /** Where the reference-style link ends whose bracketed text runs from `start` to `end`, or -1. */
  #referenceEnd(start: number, end: number): number {
    const text = this.#text
    if (this.#outline.labels.size === 0) return -1
    const second = text[end] === '[' ? labelEnd(text, end) : -1
    if (second !== -1) return this.#isDefined(end, second) ? second : -1
    if (labelEnd(text, start) !== end || !this.#isDefined(start, end)) return -1
    return text.startsWith('[]', end) ? end + 2 : end
  }

  #isDefined(start: number, end: number): boolean {
    return this.#outline.labels.has(normalizeLabel(this.#text.slice(start + 1, end - 1)))
  }

  #angle(start: number): Span | undefined {
    const destination = readAutolink(this.#content, start)
    if (destination !== undefined) {
      return { type: 'autolink', start, end: parentOffset(destination, destination.text.length) + 1, destination }
    }
    if (this.#javaScript !== undefined && this.#text[start + 1] !== '!') {
      const ranges: Ranges = []
      const end = this.#javaScript.tagEnd(start, ranges)
      return end === -1 ? undefined : { type: 'html', start, end, ranges }
    }
    this.#absentClosers ??= new Set()
    const end = inlineHtmlEnd(this.#text, start, this.#absentClosers)
    return end === -1 ? undefined : { type: 'html', start, end, ranges: [start, end] }
  }

  #literal(start: number): Span | undefined {
    // As on GitHub, a bare URL is not linked after a `[` that is still open.
    const destination = this.#openers.length === 0 ? readLiteral(this.#content, start, this.#spoiler) : undefined
    SPECIAL.lastIndex = start + 1
    return (
      destination && { type: 'autolink', start, end: parentOffset(destination, destination.text.length), destination }
    )
  }
}

/** The spans of a paragraph, heading or table cell, in order and without overlap. */
export function readSpans(content: Layer, outline: Outline, mdx: boolean): Span[] {
  return new InlineReader(content, outline, mdx).read()
}
