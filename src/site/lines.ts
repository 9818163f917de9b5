import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { SiteError } from './failure.js'

const MAX_LINE_LENGTH = 100_000_000
const LONGEST_MARK = 3

/** Decodes UTF-8 or, after its byte-order mark, UTF-16. */
async function* decoded(stream: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  const decoderFor = (start: Uint8Array): InstanceType<typeof TextDecoder> =>
    new TextDecoder(getBOMEncoding(start) ?? 'utf-8')
  let decoder: InstanceType<typeof TextDecoder> | undefined
  let pending: Uint8Array = new Uint8Array()
  for await (const chunk of stream) {
    pending = pending.length === 0 ? chunk : Buffer.concat([pending, chunk])
    if (decoder === undefined && pending.length < LONGEST_MARK && !pending.includes(0x0a)) continue
    decoder ??= decoderFor(pending)
    yield decoder.decode(pending, { stream: true })
    pending = new Uint8Array()
  }
  yield (decoder ?? decoderFor(pending)).decode(pending)
}

/** The lines of a text stream, however they end, as many at a time as have arrived. `name` is for errors. */
export async function* readLines(stream: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<string[]> {
  let partial = ''
  let afterReturn = false
  for await (const text of decoded(stream)) {
    if (text === '') continue
    // A CRLF may arrive in two halves.
    const fresh = afterReturn && text[0] === '\n' ? text.slice(1) : text
    afterReturn = text.endsWith('\r')
    const lines = fresh.includes('\r') ? fresh.split(/\r\n?|\n/) : fresh.split('\n')
    lines[0] = partial + lines[0]
    partial = lines.pop() as string
    if (partial.length > MAX_LINE_LENGTH) {
      throw new SiteError('too-large', `${name}: a line is longer than ${MAX_LINE_LENGTH / 1e6} million characters`)
    }
    if (lines.length > 0) yield lines
  }
  if (partial !== '') yield [partial]
}
