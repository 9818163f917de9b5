import type { Line } from './line.js'
import { normalizeLabel } from './links.js'

/** A block that holds blocks. */
export interface Container {
  /** How far its later lines are indented. A block quote's lines start with `>` instead. */
  readonly indent: number | undefined
  /** Whether it is a list item with nothing in it yet, which a blank line ends. */
  isEmpty: boolean
  /** The label, if it is a footnote definition. */
  readonly footnote?: string
}

const LIST_MARKER = /^(?:[-+*]|\d{1,9}[.)])(?=[ \t]|$)/
/** Only a list that starts at 1, and with some content, can interrupt a paragraph (CommonMark §5.2). */
const INTERRUPTING_ITEM = /^(?:[-+*]|1[.)])[ \t]+[^ \t]/
const FOOTNOTE = /^\[\^((?:\\[\\[\]]|\\(?![\\[\]])|[^\\[\] \t]){1,999})\]:/
const ADMONITION = /^(?:!!! ?(?=\w)|\?{3}\+? ?(?=\w)|===[+!]{0,2} +(?="))/

/** CommonMark §4.1. */
export function isThematicBreak(rest: string): boolean {
  return /^(?:-[ \t]*-[ \t]*-[- \t]*|\*[ \t]*\*[ \t]*\*[* \t]*|_[ \t]*_[ \t]*_[_ \t]*)$/.test(rest)
}

function takeQuoteMarker(line: Line): boolean {
  if (line.rest[0] !== '>') return false
  line.takeMarker(1)
  line.takeIndent(1)
  return true
}

/** Takes the container's prefix from the line, if the line has it. Code starts at an indent of `codeIndent`. */
export function continueContainer(container: Container, line: Line, codeIndent: number): boolean {
  if (container.indent === undefined) return line.indent < codeIndent && takeQuoteMarker(line)
  if (line.isBlank ? container.isEmpty : line.indent < container.indent) return false
  container.isEmpty = false
  line.takeIndent(container.indent)
  return true
}

/** Takes the marker of Python-Markdown's admonition, details or tab, whose indented body is not code. */
export function openAdmonition(line: Line): Container | undefined {
  const marker = ADMONITION.exec(line.rest)?.[0]
  if (marker === undefined) return undefined
  line.takeMarker(marker.length)
  return { indent: 4, isEmpty: false }
}

/** Takes the marker of a new block quote, list item or footnote definition from the line, if it has one. */
export function openContainer(line: Line, interrupts: boolean, codeIndent: number): Container | undefined {
  if (takeQuoteMarker(line)) return { indent: undefined, isEmpty: false }
  const { rest, indent } = line
  const footnote = FOOTNOTE.exec(rest)
  if (footnote !== null) {
    line.takeMarker(footnote[0].length)
    line.takeIndent(line.indent)
    return { indent: 4, isEmpty: false, footnote: normalizeLabel(footnote[1] as string) }
  }
  const marker = LIST_MARKER.exec(rest)?.[0]
  if (marker === undefined || isThematicBreak(rest) || (interrupts && !INTERRUPTING_ITEM.test(rest))) return undefined
  line.takeMarker(marker.length)
  const padding = line.isBlank || line.indent > codeIndent ? 1 : line.indent
  line.takeIndent(padding)
  return { indent: indent + marker.length + padding, isEmpty: line.isBlank }
}
