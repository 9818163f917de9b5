import { type Delimiter, delimiterAt, pairDelimiters } from './emphasis.js'
import type { Span } from './inline.js'
import { MARKDOWN_ESCAPES } from './links.js'

export interface Heading {
  /** What a reader sees: no markup, and nothing for an image. */
  readonly text: string
  /** As written, without the `#` marks or the underline. */
  readonly source: string
}

const TEXT_TOKEN = new RegExp(
  `${MARKDOWN_ESCAPES.pattern.source}|\\*+|_+|~+|(?:\\\\|(?<![ \\t])[ \\t]*)(?:\\r\\n?|\\n)`,
  'gi',
)

/** CommonMark §6.1. */
function codeText(written: string): string {
  const fence = written.search(/[^`]/)
  const code = written.slice(fence, -fence).replace(/\r\n?|\n/g, ' ')
  return code.startsWith(' ') && code.endsWith(' ') && /[^ ]/.test(code) ? code.slice(1, -1) : code
}

function spanText(span: Span, source: string, footnotes: ReadonlyMap<string, number>): string {
  const written = source.slice(span.start, span.end)
  if (span.type === 'code') return codeText(written)
  if (span.type === 'autolink') return written[0] === '<' ? written.slice(1, -1) : written
  return span.type === 'footnote' ? String(footnotes.get(span.label)) : ''
}

/** Reads a heading from its source and spans. `footnotes` holds the number that each footnote call shows. */
export function readHeading(source: string, spans: readonly Span[], footnotes: ReadonlyMap<string, number>): Heading {
  const pieces: (string | Delimiter)[] = []
  const outside: Delimiter[] = []
  // Emphasis cannot cross the edge of a link's text.
  let delimiters = outside
  let done = 0

  function addText(end: number): void {
    const start = done
    for (const { 0: token, index } of source.slice(start, end).matchAll(TEXT_TOKEN)) {
      pieces.push(source.slice(done, start + index))
      done = start + index + token.length
      if (/^[*_~]/.test(token)) {
        const delimiter = delimiterAt(source, start + index, done)
        delimiters.push(delimiter)
        pieces.push(delimiter)
      } else pieces.push(/[\r\n]/.test(token) ? '\n' : MARKDOWN_ESCAPES.decode(token, 0))
    }
    pieces.push(source.slice(done, end))
  }

  const opens = spans.flatMap((span) => (span.type === 'link' ? [span.open] : [])).reverse()
  for (const span of spans) {
    if ((opens.at(-1) ?? span.start) < span.start) {
      const open = opens.pop() as number
      addText(open)
      done = open + 1
      delimiters = []
    }
    addText(span.start)
    pieces.push(spanText(span, source, footnotes))
    done = span.end
    if (span.type === 'link' && delimiters !== outside) {
      pairDelimiters(delimiters)
      delimiters = outside
    }
  }
  addText(source.length)
  pairDelimiters(outside)
  const text = pieces.map((piece) => (typeof piece === 'string' ? piece : piece.marker.repeat(piece.left))).join('')
  return { text, source }
}
