import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs'
import { MAX_MEMBER_BYTES } from '../archives/limits.js'
import { type Extraction, type ExtractOptions, linkDocument } from '../documents/extract.js'
import type { DocumentFormat } from '../documents/formats.js'
import type { Problem } from '../documents/link.js'
import { MAX_DOCUMENT_BYTES, type ScannedDocument, scanDocument, TOO_LARGE } from '../documents/read.js'
import { causeOf } from './failure.js'

/** A document to read, as plain data that can be sent to a worker. */
export interface DocumentJob extends ExtractOptions {
  readonly document: string
  readonly format: DocumentFormat
  /** The file's path, or the bytes themselves. */
  readonly content: string | Uint8Array
  readonly gzipped?: boolean
}

/** A problem met while looking for documents keeps its place among them. */
export type Job = DocumentJob | Problem

export function isProblem(job: object): job is Problem {
  return 'severity' in job
}

export function unreadable(document: string, error: unknown): Problem {
  return { document, severity: 'error', code: 'unreadable', message: causeOf(error) }
}

const REUSED_BYTES = 1 << 23
let reused: Buffer | undefined

/** Fresh memory for each file costs more than reading it, so the bytes are good only until the next call. */
function readFile(path: string): Uint8Array | undefined {
  reused ??= Buffer.allocUnsafeSlow(REUSED_BYTES)
  const file = openSync(path, 'r')
  try {
    for (let length = 0; length < REUSED_BYTES; ) {
      const read = readSync(file, reused, length, REUSED_BYTES - length, length)
      if (read === 0) return new Uint8Array(reused.buffer, 0, length)
      length += read
    }
    return fstatSync(file).size > MAX_DOCUMENT_BYTES ? undefined : readFileSync(file)
  } finally {
    closeSync(file)
  }
}

function readContent({ document, content }: DocumentJob): Uint8Array | Problem {
  try {
    const bytes = typeof content === 'string' ? readFile(content) : content
    return bytes ?? { document, severity: 'error', code: 'too-large', message: TOO_LARGE }
  } catch (error) {
    return unreadable(document, error)
  }
}

/** What can be unpacked, and the reason if that is not all. */
function gunzip(document: string, packed: Uint8Array): [Uint8Array, Problem[]] {
  // Few runs need it, and it takes milliseconds to load.
  const { constants, gunzipSync } = process.getBuiltinModule('node:zlib')
  const maxOutputLength = MAX_MEMBER_BYTES
  try {
    return [gunzipSync(packed, { maxOutputLength }), []]
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException
    const cause =
      code === 'ERR_BUFFER_TOO_LARGE' ? `it unpacks to more than ${maxOutputLength >> 20} MiB` : causeOf(error)
    const problems = [unreadable(document, `the gzip data cannot be read to its end: ${cause}`)]
    if (code !== 'Z_BUF_ERROR') return [new Uint8Array(), problems]
    return [gunzipSync(packed, { finishFlush: constants.Z_SYNC_FLUSH }), problems]
  }
}

/** A document as far as it could be read. It is good only until the next one is read. */
export interface ScannedJob {
  /** What its file holds. */
  readonly content?: Uint8Array
  readonly scanned?: ScannedDocument
  readonly problems: Problem[]
}

export function scanJob(job: Job): ScannedJob {
  if (isProblem(job)) return { problems: [job] }
  const content = readContent(job)
  if (isProblem(content)) return { problems: [content] }
  // A server may have unpacked it on the way, and left the name.
  const [bytes, problems] = job.gzipped && content[0] === 0x1f ? gunzip(job.document, content) : [content, []]
  try {
    return { content, scanned: scanDocument(bytes, job), problems }
  } catch (error) {
    // Whatever goes wrong in one document, a library's fault included, must not stop the rest.
    return { problems: [unreadable(job.document, error)] }
  }
}

export function extractJob(job: Job, { scanned, problems }: ScannedJob = scanJob(job)): Extraction {
  if (scanned === undefined) return { links: [], anchors: [], problems }
  const extraction = linkDocument(scanned, job)
  extraction.problems.unshift(...problems)
  return extraction
}
