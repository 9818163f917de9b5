import { matchEnd } from './text.js'

const LINE_ENDING = /[\r\n]/g

/** A place in the current line. It counts columns, because a container may take part of a tab (CommonMark §2.2). */
export class Line {
  readonly #text: string
  readonly #hasCarriageReturn: boolean
  /** The first character that no container has taken. */
  start = 0
  /** The first character from there that is not a space or tab. */
  first = 0
  /** Where the line ends, before its line ending. */
  end = 0
  /** Where the next line starts. */
  next: number
  #column = 0
  #startColumn = 0
  #firstColumn = 0

  constructor(text: string, start: number) {
    this.#text = text
    this.#hasCarriageReturn = text.includes('\r')
    this.next = start
  }

  get indent(): number {
    return this.#firstColumn - this.#column
  }

  get isBlank(): boolean {
    return this.first === this.end
  }

  /** What is left of the line, without its indentation. */
  get rest(): string {
    return this.#text.slice(this.first, this.end)
  }

  /** Moves to the next line, if there is one. */
  advance(): boolean {
    const text = this.#text
    const start = this.next
    if (start >= text.length) return false
    const end = this.#hasCarriageReturn ? matchEnd(LINE_ENDING, text, start) - 1 : text.indexOf('\n', start)
    this.end = end < 0 ? text.length : end
    this.next = end < 0 ? text.length : end + (this.#hasCarriageReturn && text.startsWith('\r\n', end) ? 2 : 1)
    this.#moveTo(start, 0)
    return true
  }

  takeIndent(columns: number): void {
    this.#column += Math.min(columns, this.indent)
    while (this.#startColumn < this.#column) {
      this.#startColumn += this.#text[this.start++] === '\t' ? 4 - (this.#startColumn % 4) : 1
    }
  }

  /** Takes the indentation and a marker of `length` characters after it. */
  takeMarker(length: number): void {
    this.#moveTo(this.first + length, this.#firstColumn + length)
  }

  #moveTo(start: number, startColumn: number): void {
    let first = start
    let column = startColumn
    for (const text = this.#text; first < this.end; first++) {
      const code = text.charCodeAt(first)
      if (code === 0x20) column++
      else if (code === 0x09) column += 4 - (column % 4)
      else break
    }
    this.start = start
    this.first = first
    this.#column = this.#startColumn = startColumn
    this.#firstColumn = column
  }
}
