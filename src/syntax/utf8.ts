// Text that needs much rewriting goes through bytes: one string at the end costs less than joining many pieces.

const encoder = /* @__PURE__ */ new TextEncoder()
const decoder = /* @__PURE__ */ new TextDecoder('utf-8', { ignoreBOM: true })

/** Room for bytes. */
export class Scratch {
  readonly bytes: Uint8Array
  readonly view: DataView
  /** Kept for short lengths, since making a view costs as much as rewriting a URL. */
  readonly #prefixes: (Uint8Array | undefined)[] = new Array(1024)

  constructor(size: number) {
    this.bytes = new Uint8Array(size)
    this.view = new DataView(this.bytes.buffer)
  }

  /** Writes as much of `text` as fits, in UTF-8, with U+FFFD for a lone surrogate. */
  write(text: string): { read: number; written: number } {
    return encoder.encodeInto(text, this.bytes)
  }

  /** The first `length` bytes, as UTF-8. */
  read(length: number): string {
    if (length >= this.#prefixes.length) return decoder.decode(this.bytes.subarray(0, length))
    this.#prefixes[length] ??= this.bytes.subarray(0, length)
    return decoder.decode(this.#prefixes[length])
  }
}
