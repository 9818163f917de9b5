import { readSync } from 'node:fs'
import { SiteError } from '../site/failure.js'
import { readHeader, readRecords, withFile } from './read.js'
import type { Header, LinkRecord } from './records.js'

/** Where some consecutive records lie in a manifest. */
interface Range {
  readonly start: number
  end: number
}

export interface DocumentEntry {
  /** Empty if it could not be opened. */
  readonly sha256: string
  /** Its links, by archive member. A plain document's are under undefined. */
  readonly parts: Map<string | undefined, Range>
}

/** A manifest's table of contents. Links stay on disk until one document's are wanted. */
export class Contents {
  readonly header: Header
  readonly documents = new Map<string, DocumentEntry>()
  /** The documents that may have links which are not listed. */
  readonly unread = new Set<string>()
  readonly #path: string

  constructor(path: string) {
    this.#path = path
    this.header = readHeader(path)
    let parts: DocumentEntry['parts'] = new Map()
    readRecords(path, (record, line, start, end) => {
      if ('reference' in record) {
        const range = parts.get(record.part) ?? { start, end }
        range.end = end
        parts.set(record.part, range)
      } else if ('sha256' in record) {
        if (this.documents.has(record.document))
          throw new SiteError('invalid-manifest', `${path}:${line}: this document is listed twice`)
        parts = new Map()
        this.documents.set(record.document, { sha256: record.sha256, parts })
      } else if ('unread' in record) this.unread.add(record.document)
    })
    for (const document of this.unread) {
      if (!this.documents.has(document)) this.documents.set(document, { sha256: '', parts: new Map() })
    }
  }

  bytes(range: Range | undefined): Buffer {
    const bytes = Buffer.alloc(range === undefined ? 0 : range.end - range.start)
    if (range !== undefined) withFile(this.#path, (file) => readSync(file, bytes, 0, bytes.length, range.start))
    return bytes
  }
}

export function parseLinks(bytes: Buffer): LinkRecord[] {
  const links: LinkRecord[] = []
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length
    const record = JSON.parse(bytes.toString('utf8', start, end).trim() || '{}')
    if ('reference' in record) links.push(record)
    start = end
  }
  return links
}
