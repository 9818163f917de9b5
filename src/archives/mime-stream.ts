import type { Transform } from 'node:stream'
import { finished } from 'node:stream/promises'
import { type MimeNode, Splitter, type SplitterChunk } from '@zone-eu/mailsplit'
import { MAX_HEADER_BYTES } from './limits.js'

const LEADING_BYTES = new Set(Buffer.from('\uFEFF\r\n\t '))

/** Pulls a source through a transform. Unlike a pipeline, it reads nothing ahead and loses no output to an error. */
async function* through<T>(transform: Transform, source: AsyncIterable<Uint8Array>): AsyncGenerator<T> {
  const output: T[] = []
  const outcome = finished(transform.on('data', (item: T) => output.push(item))).catch((error: unknown) => error)
  for await (const chunk of source) {
    if (await new Promise((done) => transform.write(chunk, done))) break
    yield* output.splice(0)
  }
  transform.end()
  const error = await outcome
  yield* output
  if (error) throw error
}

/** Leaves out what an editor may put before the first header field: a byte-order mark and blank lines. */
async function* fromFirstField(
  source: AsyncIterable<Uint8Array>,
  skipped: (bytes: number) => void,
): AsyncGenerator<Uint8Array> {
  let started = false
  for await (const chunk of source) {
    const start: number = started ? 0 : chunk.findIndex((byte) => !LEADING_BYTES.has(byte))
    started = start !== -1
    skipped(started ? start : chunk.length)
    if (started) yield chunk.subarray(start)
  }
}

/** One MIME message, read from front to back: headings, bodies and the delimiters between them. */
export class MimeStream {
  /** How many bytes have been taken. */
  offset = 0
  /** Whether it ended early, at a heading past `MAX_HEADER_BYTES`. */
  overflowed = false
  readonly #chunks: AsyncGenerator<SplitterChunk>
  #ahead: SplitterChunk | undefined

  constructor(source: AsyncIterable<Uint8Array>) {
    // The splitter opens only some attached messages, so the caller opens them all.
    const splitter = new Splitter({ ignoreEmbedded: true, maxChildNodes: Infinity, maxHeadSize: MAX_HEADER_BYTES })
    const message = fromFirstField(source, (bytes) => {
      this.offset += bytes
    })
    this.#chunks = through(splitter as Transform, message)
  }

  async next(): Promise<SplitterChunk | undefined> {
    const chunk = await this.#peek()
    this.#ahead = undefined
    if (chunk !== undefined) this.offset += (chunk.type === 'node' ? chunk.getHeaders() : chunk.value).length
    return chunk
  }

  /** The body of the part whose heading was just taken, with its transfer encoding undone. */
  body(node: MimeNode): AsyncGenerator<Buffer> {
    return through(node.getDecoder(), this.#encodedBody())
  }

  async close(): Promise<void> {
    await this.#chunks.return(undefined)
  }

  async *#encodedBody(): AsyncGenerator<Buffer> {
    for (let chunk = await this.#peek(); chunk?.type === 'body'; chunk = await this.#peek()) {
      await this.next()
      yield chunk.value
    }
  }

  async #peek(): Promise<SplitterChunk | undefined> {
    try {
      this.#ahead ??= (await this.#chunks.next()).value
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EMAXLEN') throw error
      this.overflowed = true
    }
    return this.#ahead
  }
}
