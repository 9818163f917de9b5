import type { Layer } from './layer.js'

/** From this length on, an expression searches faster than a loop. */
const LONG = 32
const LOW_SURROGATE = /[\udc00-\udfff]/

/** Counts lines and columns as an editor does. It reads the text once if offsets come in ascending order. */
export class Locator {
  line = 1
  column = 1
  readonly #text: string
  readonly #bytes: DataView | undefined
  #offset = Number.POSITIVE_INFINITY
  #nextLine = 0
  #afterLineFeed = 0
  #afterReturn = 0

  constructor({ text, utf8 }: Layer) {
    this.#text = text
    this.#bytes = utf8 && new DataView(utf8.buffer, utf8.byteOffset, utf8.length)
  }

  moveTo(offset: number): void {
    if (offset < this.#offset) this.#rewind()
    let from = this.#offset
    while (this.#nextLine <= offset) {
      from = this.#nextLine
      this.#nextLine = this.#lineAfter(from)
      this.line++
      this.column = 1
    }
    this.column += this.#bytes ? countUtf8(this.#bytes, from, offset) : countUtf16(this.#text, from, offset)
    this.#offset = offset
  }

  #rewind(): void {
    const mark = this.#bytes ? '\xef\xbb\xbf' : '\ufeff'
    this.#offset = this.#text.startsWith(mark) ? mark.length : 0
    this.#afterLineFeed = this.#afterReturn = 0
    this.#nextLine = this.#lineAfter(0)
    this.line = this.column = 1
  }

  #lineAfter(offset: number): number {
    const never = this.#text.length + 2
    if (this.#afterLineFeed <= offset) this.#afterLineFeed = this.#text.indexOf('\n', offset) + 1 || never
    if (this.#afterReturn <= offset) this.#afterReturn = this.#text.indexOf('\r', offset) + 1 || never
    const loneReturn = this.#afterReturn < this.#afterLineFeed - 1
    return loneReturn ? this.#afterReturn : this.#afterLineFeed
  }
}

function countUtf8(bytes: DataView, start: number, end: number): number {
  let continuations = 0
  let expected = 0
  for (let index = start; index < end; index++) {
    while (index + 8 < end && ((bytes.getInt32(index, true) | bytes.getInt32(index + 4, true)) & 0x80808080) === 0) {
      index += 8
      expected = 0
    }
    const byte = bytes.getUint8(index)
    if (byte >= 0xc2) expected = byte < 0xe0 ? 1 : byte < 0xf0 ? 2 : 3
    else if (byte < 0x80) expected = 0
    else if (expected-- > 0) continuations++
  }
  return Math.max(0, end - start - continuations)
}

function countUtf16(text: string, start: number, end: number): number {
  if (end - start > LONG && !LOW_SURROGATE.test(text.slice(start, end))) return end - start
  let count = 0
  for (let index = start; index < end; index++) if ((text.charCodeAt(index) & 0xfc00) !== 0xdc00) count++
  return count
}
