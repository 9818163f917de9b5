import { finished } from 'node:stream/promises'
import { constants, crc32, createInflateRaw, inflateRawSync, type Zlib } from 'node:zlib'
import { type Cursor, findMarked } from './cursor.js'

const MAGIC = Uint8Array.of(0x1f, 0x8b, 8)
const [FHCRC, FEXTRA, FNAME, FCOMMENT] = [2, 4, 8, 16]
const TRAILER_BYTES = 8
/** A member that fits in this is unpacked in one call. It is also how far back the search goes after damage. */
const WINDOW_BYTES = 512 * 1024
/** Deflate packs 1,032 to 1 at most, so a slice unpacks to no more than 17 MB. */
const SLICE_BYTES = 16 * 1024
const PROBE_BYTES = 1024
const CUT_SHORT = 'unexpected end of file'

/** What zlib's one-call functions return when they are given `info`. */
export interface Unpacked {
  readonly buffer: Buffer
  readonly engine: Zlib
}

export function isGzip(bytes: Uint8Array): boolean {
  return MAGIC.every((byte, index) => bytes[index] === byte)
}

/** RFC 1952 §2.3. More than `bytes` holds, if the header is cut short. */
function headerLength(bytes: Buffer): number {
  const flags = bytes[3] ?? 0
  let length = 10
  if (flags & FEXTRA) length += 2 + (bytes[10] ?? 0) + 256 * (bytes[11] ?? 0)
  for (const flag of [FNAME, FCOMMENT]) if (flags & flag) length = bytes.indexOf(0, length) + 1 || Infinity
  return flags & FHCRC ? length + 2 : length
}

/** Tells a member of the archive from chance bytes, and from a gzip body stored inside a record. */
function holdsRecord(bytes: Buffer): boolean {
  const probe = bytes.subarray(0, PROBE_BYTES)
  try {
    const opening = inflateRawSync(probe.subarray(headerLength(probe)), { finishFlush: constants.Z_SYNC_FLUSH })
    return opening.toString('latin1', 0, 5) === 'WARC/'
  } catch {
    return false
  }
}

/** Whether a file is gzip, even if its first bytes are damaged: a member then comes before any plain record. */
export async function isPacked(file: Cursor): Promise<boolean> {
  const window = await file.peek(WINDOW_BYTES)
  if (isGzip(window)) return true
  const plain = window.indexOf('WARC-')
  return findMarked(plain === -1 ? window : window.subarray(0, plain), MAGIC, holdsRecord) !== -1
}

/** Unpacks a small, sound deflate stream at once, or declines. */
function inflateSmall(bytes: Buffer): Unpacked | undefined {
  try {
    return inflateRawSync(bytes, { info: true, maxOutputLength: 8 * WINDOW_BYTES }) as unknown as Unpacked
  } catch {
    return undefined
  }
}

/**
 * Unpacks a deflate stream of any size from `start` in the file, and tells `ended` where it stops. If it is damaged,
 * yields what came before the damage and then throws.
 */
async function* inflate(file: Cursor, start: number, ended: (position: number) => void): AsyncGenerator<Buffer> {
  const output: Buffer[] = []
  const inflater = createInflateRaw({ chunkSize: 64 * 1024 }).on('data', (chunk) => output.push(chunk))
  const failure = finished(inflater).catch((error: Error) => error)
  try {
    for (let fed = 0; inflater.bytesWritten === fed && !inflater.destroyed; ) {
      // The cursor lags: a member that was cut short takes the ones after it for its own before it fails.
      file.advance(Math.max(0, start + fed - file.position - WINDOW_BYTES))
      const lag = start + fed - file.position
      const slice = (await file.peek(lag + SLICE_BYTES)).subarray(lag)
      if (slice.length === 0) break
      fed += slice.length
      await new Promise<void>((resolve) => {
        inflater.once('close', resolve).write(slice, () => {
          inflater.off('close', resolve)
          resolve()
        })
      })
      yield* output.splice(0)
    }
    inflater.end()
    const error = await failure
    yield* output
    if (error) throw error
    ended(start + inflater.bytesWritten)
  } finally {
    inflater.destroy()
  }
}

class GzipError extends Error {}

/** Unpacks one member. zlib's own gunzip runs on into the next, and does not tell where that starts. */
async function* gunzipMember(file: Cursor): AsyncGenerator<Buffer> {
  const window = await file.peek(WINDOW_BYTES)
  if (!isGzip(window)) throw new GzipError('no gzip member starts there')
  const header = headerLength(window)
  if (header > window.length) throw new GzipError(CUT_SHORT)
  const start = file.position + header
  const small = inflateSmall(window.subarray(header))
  let end = start + (small?.engine.bytesWritten ?? 0)
  let checksum = 0
  for await (const chunk of small ? [small.buffer] : inflate(file, start, (position) => (end = position))) {
    checksum = crc32(chunk, checksum)
    yield chunk
  }
  // The cursor moves only once the checksum holds: a damaged member can end, by chance, inside a later member.
  const ahead = end - file.position
  const trailer = (await file.peek(ahead + TRAILER_BYTES)).subarray(ahead)
  if (trailer.length < TRAILER_BYTES) throw new GzipError(CUT_SHORT)
  if (trailer.readUInt32LE() !== checksum) throw new GzipError('its checksum is wrong')
  file.advance(ahead + TRAILER_BYTES)
}

/** Gzip members that follow one another, up to the end of the file or the first damage. */
export class GzipRun {
  /** Why the run ended early. */
  damage: { readonly truncated: boolean; readonly message: string } | undefined
  readonly #file: Cursor
  /** Where members start, in the file and in what is unpacked. */
  readonly #starts: { offset: number; position: number }[] = []

  constructor(file: Cursor) {
    this.#file = file
  }

  /** Unpacks the run, and leaves the file where the next one starts. */
  async *unpack(): AsyncGenerator<Buffer> {
    const file = this.#file
    for (let position = 0; (await file.peek(1)).length > 0; ) {
      const offset = file.position
      if (this.#starts.at(-1)?.position === position) this.#starts.pop()
      this.#starts.push({ offset, position })
      try {
        for await (const chunk of gunzipMember(file)) {
          position += chunk.length
          yield chunk
        }
      } catch (error) {
        const { code, message } = error as NodeJS.ErrnoException
        if (!(error instanceof GzipError || code?.startsWith('Z_'))) throw error
        this.damage = {
          truncated: message === CUT_SHORT,
          message: `the gzip data at byte ${offset} is damaged: ${message}`,
        }
        if (file.position === offset) file.advance(1)
        return await file.seek((bytes) => findMarked(bytes, MAGIC, holdsRecord), PROBE_BYTES)
      }
    }
  }

  /** Says where in the file an unpacked byte is. Positions are asked for in rising order. */
  locate(position: number): string {
    while ((this.#starts[1]?.position ?? Infinity) <= position) this.#starts.shift()
    const start = this.#starts[0] ?? { offset: 0, position: 0 }
    const inside = position - start.position
    return inside === 0 ? `byte ${start.offset}` : `unpacked byte ${inside} of the gzip data at byte ${start.offset}`
  }
}
