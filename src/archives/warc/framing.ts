import { MAX_HEADER_BYTES } from '../limits.js'
import type { Flaw } from './codings.js'
import { type Cursor, findMarked } from './cursor.js'
import { field, type Head, parseHead } from './head.js'
import { HEAD_TOO_LARGE } from './record.js'

const MARK = Buffer.from('WARC/')
const VERSION_LINE = /^WARC\/\d+\.\d+[ \t]*\r?\n/
/** Stricter than a version line, because it is looked for in the midst of other data. */
const RECORD_START = /^WARC\/\d\.\d+\r?\n(?:WARC|Content)-/i
/** Line ends, and then the next record or what a file that was cut short has left of it. */
const BOUNDARY = /^[\r\n]*(?:WARC\/|(?:W|WA|WAR|WARC)?$)|^\r?\n\r?\n/
const REACH = 32
/** How far past its stated end a block's true end is looked for. */
const SLACK = 64 * 1024

const opening = (bytes: Buffer, start = 0): string => bytes.toString('latin1', start, start + REACH)
const findRecord = (bytes: Buffer): number => findMarked(bytes, MARK, (rest) => RECORD_START.test(opening(rest)))

/** Passes the line ends between records. False at the end of the input. */
export async function toNextRecord(input: Cursor): Promise<boolean> {
  await input.seek((bytes) => bytes.findIndex((byte) => byte !== 0x0d && byte !== 0x0a), 0)
  return (await input.peek(1)).length > 0
}

export interface RecordHeader {
  readonly header?: Head
  /** The block's, in bytes. Undefined if there is a flaw. */
  readonly length?: number
  readonly flaw?: Flaw
}

/** Reads a record's header (WARC 1.1 §4). After a flaw, the cursor is at the next record. */
export async function readHeader(input: Cursor): Promise<RecordHeader> {
  const giveUp = async (passed: number, flaw: Flaw, header?: Head): Promise<RecordHeader> => {
    input.advance(passed)
    await input.seek(findRecord, REACH)
    return { header, flaw }
  }
  const bytes = await input.peek(MAX_HEADER_BYTES)
  if (!VERSION_LINE.test(opening(bytes))) {
    return giveUp(1, { code: 'malformed', cause: 'does not start with a version line such as WARC/1.1' })
  }
  const header = parseHead(bytes)
  if (!header.complete) {
    const cutShort: Flaw = { code: 'truncated', cause: 'ends inside its header' }
    return giveUp(header.length, header.length < MAX_HEADER_BYTES ? cutShort : HEAD_TOO_LARGE)
  }
  if (['warc-type', 'warc-record-id'].some((name) => (header.fields.get(name)?.length ?? 0) > 1)) {
    const next = bytes.lastIndexOf(MARK, header.length - 1)
    if (next > 0) return giveUp(next, { code: 'truncated', cause: 'has a header that runs into the next record' })
  }
  const length = field(header, 'content-length') ?? ''
  if (!/^\d+$/.test(length) || !header.fields.has('warc-type')) {
    const missing = header.fields.has('warc-type') ? 'valid Content-Length' : 'WARC-Type'
    return giveUp(header.length, { code: 'malformed', cause: `has no ${missing}` }, header)
  }
  input.advance(header.length)
  return { header, length: Number(length) }
}

export interface Block {
  /** Overwritten by the next look ahead. */
  readonly bytes?: Buffer
  readonly flaw?: Flaw
}

const cutShort = (found: number, length: number): Flaw => ({
  code: 'truncated',
  cause: `ends after ${found} of its ${length} bytes`,
})
const misfit = (length: number): Flaw => ({
  code: 'malformed',
  cause: `does not end where its Content-Length, ${length}, says`,
})

/** Reads a block. If no record follows at its stated length, it is taken to run to the nearest one. */
export async function readBlock(input: Cursor, length: number): Promise<Block> {
  const bytes = await input.peek(length + SLACK)
  const fits = bytes.length >= length && BOUNDARY.test(opening(bytes, length))
  const next = fits ? -1 : findRecord(bytes)
  if (next !== -1) {
    input.advance(next)
    const separator = bytes.toString('latin1', Math.max(0, next - 4), next) === '\r\n\r\n' ? 4 : 0
    return { bytes: bytes.subarray(0, next - separator), flaw: misfit(length) }
  }
  if (bytes.length < length) {
    input.advance(bytes.length)
    return { bytes, flaw: cutShort(bytes.length, length) }
  }
  input.advance(length)
  if (fits) return { bytes: bytes.subarray(0, length) }
  const kept = Buffer.from(bytes)
  await input.seek(findRecord, REACH)
  return { bytes: kept, flaw: misfit(length) }
}

/** Passes a block without holding it. */
export async function skipBlock(input: Cursor, length: number): Promise<Block> {
  const found = await input.skip(length)
  if (found < length) return { flaw: cutShort(found, length) }
  if (BOUNDARY.test(opening(await input.peek(REACH)))) return {}
  await input.seek(findRecord, REACH)
  return { flaw: misfit(length) }
}
