import type { Dialect } from '../documents/dialects.js'
import type { Link } from '../documents/link.js'
import type { HostOptions } from '../site/host.js'
import type { SelectionOptions } from '../site/selection.js'

// docs/manifest.md describes these records. Manifests are kept for years: a change here needs a new VERSION.

export const FORMAT = 'basepoint-manifest'
export const VERSION = 1

/** What decides which documents are read, and how their links are found and followed. */
export type RecordedOptions = SelectionOptions & HostOptions

export interface Header {
  readonly format: typeof FORMAT
  readonly version: number
  readonly dialect: Dialect
  readonly siteUrl: string | null
  readonly options: RecordedOptions
}

export interface DocumentRecord {
  readonly document: string
  readonly sha256: string
}

export interface LinkRecord extends Omit<Link, 'span' | 'problem'> {
  /** Set where a password was masked. */
  redacted?: true
}

/** Something that could not be read, so that the manifest may lack some of its links. */
export interface UnreadRecord {
  readonly document: string
  readonly part?: string | undefined
  readonly unread: string
}

export interface Totals {
  documents: number
  links: number
}

export interface EndRecord {
  readonly end: Totals
}

export type ManifestRecord = DocumentRecord | LinkRecord | UnreadRecord | EndRecord
