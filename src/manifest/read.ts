import { closeSync, fstatSync, openSync, readSync } from 'node:fs'
import { DIALECTS } from '../documents/dialects.js'
import { causeOf, SiteError } from '../site/failure.js'
import { GENERATORS } from '../site/generators.js'
import { FORMAT, type Header, type ManifestRecord, type Totals, VERSION } from './records.js'

const CHUNK_BYTES = 1 << 18
/** A `data:` URL stands in its record twice. */
const MAX_LINE_BYTES = 500_000_000
const NEWLINE = 0x0a
const NO_MANIFEST = 'this is not a basepoint manifest'

export function withFile<T>(path: string, use: (file: number) => T): T {
  let file: number | undefined
  try {
    file = openSync(path, 'r')
    if (!fstatSync(file).isFile()) {
      throw new SiteError('unreadable', `${path}: this is not a regular file, and a manifest is read more than once`)
    }
    return use(file)
  } catch (error) {
    if (error instanceof SiteError || !(error as NodeJS.ErrnoException).syscall) throw error
    throw new SiteError('unreadable', `${path}: ${causeOf(error)}`)
  } finally {
    if (file !== undefined) closeSync(file)
  }
}

/** Calls `visit` with each line and the byte offset after it, until it returns true. */
function eachLine(
  path: string,
  visit: (line: string, end: number) => boolean,
  onBytes?: (bytes: Uint8Array) => void,
): void {
  withFile(path, (file) => {
    let buffer = Buffer.allocUnsafe(CHUNK_BYTES)
    let offset = 0
    let held = 0
    for (;;) {
      // Some other large file is not read to its end in search of a header.
      if (offset === 0 && held === CHUNK_BYTES && !buffer.includes(FORMAT)) throw malformed(path, 1, NO_MANIFEST)
      if (held > MAX_LINE_BYTES)
        throw new SiteError('too-large', `${path}: a line is longer than ${MAX_LINE_BYTES / 1e6} MB`)
      if (held === buffer.length) buffer = Buffer.concat([buffer], Math.min(2 * held, MAX_LINE_BYTES + 1))
      const length = held + readSync(file, buffer, held, buffer.length - held, null)
      if (length === held) return void (held > 0 && visit(buffer.toString('utf8', 0, held), offset + held))
      const filled = buffer.subarray(0, length)
      onBytes?.(filled.subarray(held))
      let start = 0
      for (let end = filled.indexOf(NEWLINE, held); end !== -1; end = filled.indexOf(NEWLINE, start)) {
        if (visit(filled.toString('utf8', start, end), offset + end + 1)) return
        start = end + 1
      }
      held = filled.copy(buffer, 0, start)
      offset += start
    }
  })
}

function parseLine(line: string): Record<string, unknown> | undefined {
  try {
    return JSON.parse(line) ?? undefined
  } catch {
    return undefined
  }
}

const malformed = (path: string, line: number, cause: string): SiteError =>
  new SiteError('invalid-manifest', `${path}:${line}: ${cause}`)

const isList = (value: unknown): boolean => Array.isArray(value) && value.every((item) => typeof item === 'string')

function areOptions(options: unknown): boolean {
  if (typeof options !== 'object' || options === null) return false
  const { include, exclude, indexFiles, extensions, slugs = 'github' } = options as Record<string, unknown>
  const lists = [include, exclude, indexFiles, extensions]
  return lists.every((list) => list === undefined || isList(list)) && Object.hasOwn(GENERATORS, String(slugs))
}

function parseHeader(path: string, line: string): Header {
  const header = parseLine(line.trim())
  if (header?.format !== FORMAT || !Number.isInteger(header.version)) {
    throw malformed(path, 1, line.includes('\0') ? 'this is not UTF-8, as a manifest is' : NO_MANIFEST)
  }
  if ((header.version as number) > VERSION) {
    throw new SiteError(
      'later-version',
      `${path}: it has format version ${header.version}, and this release reads only ${VERSION}; upgrade basepoint`,
    )
  }
  const { version, dialect, siteUrl, options } = header
  const sound =
    version === VERSION && Object.hasOwn(DIALECTS, String(dialect)) && (siteUrl === null || typeof siteUrl === 'string')
  if (!sound || !areOptions(options)) throw malformed(path, 1, 'the header is malformed')
  return header as unknown as Header
}

/** @throws {SiteError} if the file is no manifest, or is from a later format version. */
export function readHeader(path: string): Header {
  let first = ''
  eachLine(path, (line) => {
    first = line
    return true
  })
  return parseHeader(path, first)
}

/** Calls `visit` with each record after the header, and checks that the manifest is well formed and whole. */
export function readRecords(
  path: string,
  visit: (record: ManifestRecord, line: number, start: number, end: number) => void,
  onBytes?: (bytes: Uint8Array) => void,
): Totals {
  const totals: Totals = { documents: 0, links: 0 }
  let number = 0
  let start = 0
  let document: unknown
  let ended = false

  function check(record: Record<string, unknown> | undefined): string | undefined {
    if (ended) return 'this line comes after the end record'
    if (record === undefined) return 'this line is not JSON'
    if (record.part !== undefined && typeof record.part !== 'string') return 'this record is malformed'
    if (record.reference !== undefined) {
      totals.links++
      const whole =
        typeof record.reference === 'string' &&
        typeof record.base === 'string' &&
        (typeof record.target === 'string' || record.target === null)
      return whole && record.document === document ? undefined : 'this link is malformed, or is not under its document'
    }
    if (typeof record.document === 'string' && typeof record.sha256 === 'string') {
      document = record.document
      totals.documents++
    } else if (record.end) {
      ended = true
      const { documents, links } = record.end as Totals
      if (documents !== totals.documents || links !== totals.links)
        return 'the totals do not match: records were added or removed'
    } else if (typeof record.unread !== 'string' || typeof record.document !== 'string')
      return 'this is no known kind of record'
    return undefined
  }

  eachLine(
    path,
    (line, end) => {
      if (++number === 1) parseHeader(path, line)
      else if (line.trim() !== '') {
        const record = parseLine(line)
        const fault = check(record)
        if (fault !== undefined) throw malformed(path, number, fault)
        visit(record as unknown as ManifestRecord, number, start, end)
      }
      start = end
      return false
    },
    onBytes,
  )
  if (!ended) throw malformed(path, number, 'the manifest is cut short: it has no end record')
  return totals
}
