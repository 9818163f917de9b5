const LEAST_CAPACITY = 4 * 1024 * 1024

/** A place in a stream of bytes, with as much look-ahead as is asked for. */
export class Cursor {
  /** How many bytes have been passed. */
  position = 0
  readonly #chunks: AsyncIterator<Uint8Array>
  #store: Buffer = Buffer.alloc(0)
  #start = 0
  #end = 0

  constructor(chunks: AsyncIterator<Uint8Array>) {
    this.#chunks = chunks
  }

  /** The next `count` bytes, or fewer at the end. They are overwritten by the next look ahead. */
  async peek(count: number): Promise<Buffer> {
    while (this.#end - this.#start < count) {
      const { done, value } = await this.#chunks.next()
      if (done) break
      if (this.#end + value.length > this.#store.length) this.#makeRoom(count + value.length)
      this.#store.set(value, this.#end)
      this.#end += value.length
    }
    return this.#store.subarray(this.#start, Math.min(this.#end, this.#start + count))
  }

  #makeRoom(needed: number): void {
    const capacity = Math.max(LEAST_CAPACITY, Math.ceil(needed * 1.5))
    const store = capacity === this.#store.length ? this.#store : Buffer.allocUnsafeSlow(capacity)
    this.#end = this.#store.copy(store, 0, this.#start, this.#end)
    this.#start = 0
    this.#store = store
  }

  /** Passes bytes that `peek` has shown. */
  advance(count: number): void {
    this.#start += count
    this.position += count
  }

  /** Passes up to `count` bytes without holding them, and tells how many there were. */
  async skip(count: number): Promise<number> {
    let passed = 0
    for await (const chunk of this.chunks(count)) passed += chunk.length
    return passed
  }

  /** Passes up to `count` bytes, yielding them. Each chunk is overwritten by the next. */
  async *chunks(count: number): AsyncGenerator<Buffer> {
    for (let left = count; left > 0; ) {
      const chunk = await this.peek(Math.min(left, LEAST_CAPACITY / 16))
      if (chunk.length === 0) return
      this.advance(chunk.length)
      left -= chunk.length
      yield chunk
    }
  }

  /** Moves to the first place that `find` picks by looking at up to `reach` bytes, or else to the end. */
  async seek(find: (bytes: Buffer) => number, reach: number): Promise<void> {
    const count = reach + 64 * 1024
    for (;;) {
      const bytes = await this.peek(count)
      const index = find(bytes)
      const last = bytes.length < count
      this.advance(index !== -1 ? index : last ? bytes.length : count - reach)
      if (index !== -1 || last) return
    }
  }
}

/** The first place where `mark` stands and the bytes from there on pass `test`, or -1. */
export function findMarked(bytes: Buffer, mark: Uint8Array, test: (rest: Buffer) => boolean): number {
  let index = bytes.indexOf(mark)
  while (index !== -1 && !test(bytes.subarray(index))) index = bytes.indexOf(mark, index + 1)
  return index
}
