import { createReadStream } from 'node:fs'
import { type ArchiveFormat, loadReader } from '../archives/formats.js'
import type { Member } from '../archives/member.js'
import type { Dialect } from '../documents/dialects.js'
import type { Problem } from '../documents/link.js'
import { type DocumentJob, isProblem, type Job, unreadable } from './job.js'

/** A file that holds documents. It is streamed, never read whole. */
export interface Archive {
  readonly document: string
  readonly archive: ArchiveFormat
  /** The file's path, or `-` for standard input. */
  readonly path: string
  readonly dialect: Dialect | undefined
}

export function isArchive(input: Job | Archive): input is Archive {
  return 'archive' in input
}

export function openInput(path: string): AsyncIterable<Uint8Array> {
  return path === '-' ? process.stdin : createReadStream(path, { highWaterMark: 1 << 17 })
}

export async function* readMembers({ document, archive, path }: Archive): AsyncGenerator<Member | Problem> {
  try {
    for await (const item of (await loadReader(archive))(openInput(path)))
      yield 'severity' in item ? { document, ...item } : item
  } catch (error) {
    yield unreadable(document, error)
  }
}

/** The work of reading a member, if it is a document. */
export function memberJob({ document, dialect }: Archive, { part, body }: Member): DocumentJob | undefined {
  return body && { ...body, document, part, dialect }
}

/** The documents in an archive, and what is wrong with it. */
export async function* unpack(archive: Archive): AsyncGenerator<Job> {
  for await (const member of readMembers(archive)) {
    const job = isProblem(member) ? member : memberJob(archive, member)
    if (job !== undefined) yield job
  }
}
