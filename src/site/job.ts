import { readFileSync } from 'node:fs'
import { type Extraction, type ExtractOptions, extractLinks } from '../documents/extract.js'
import type { DocumentFormat } from '../documents/formats.js'
import type { Problem } from '../documents/link.js'
import { MAX_DOCUMENT_BYTES, TOO_LARGE } from '../documents/read.js'
import { causeOf } from './failure.js'

/** A document to read, as plain data that can be sent to a worker. */
export interface DocumentJob extends ExtractOptions {
  readonly document: string
  readonly format: DocumentFormat
  /** The file's path, or the bytes themselves. */
  readonly content: string | Uint8Array
  readonly size: number
}

/** A problem met while looking for documents keeps its place among them. */
export type Job = DocumentJob | Problem

export function isProblem(job: object): job is Problem {
  return 'severity' in job
}

export function unreadable(document: string, error: unknown): Problem {
  return { document, severity: 'error', code: 'unreadable', message: causeOf(error) }
}

export function readContent({ document, content, size }: DocumentJob): Uint8Array | Problem {
  if (size > MAX_DOCUMENT_BYTES) return { document, severity: 'error', code: 'too-large', message: TOO_LARGE }
  try {
    return typeof content === 'string' ? readFileSync(content) : content
  } catch (error) {
    return unreadable(document, error)
  }
}

export function extractJob(job: Job): Extraction {
  const content = isProblem(job) ? job : readContent(job)
  return isProblem(content) ? { links: [], anchors: [], problems: [content] } : extractLinks(content, job)
}
