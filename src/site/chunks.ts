const CHUNK_LENGTH = 1 << 16

/** Gathers text into UTF-8 chunks: few writes, a cheap trip from a worker, and no string too long to exist. */
export class Chunks {
  readonly #chunks: Uint8Array[] = []
  #text = ''

  add(pieces: Iterable<string>): void {
    for (const piece of pieces) {
      this.#text += piece
      if (this.#text.length >= CHUNK_LENGTH) this.#flush()
    }
  }

  finish(): Uint8Array[] {
    if (this.#text !== '') this.#flush()
    return this.#chunks
  }

  #flush(): void {
    this.#chunks.push(Buffer.from(this.#text))
    this.#text = ''
  }
}
