import type { DocumentFormat } from '../documents/formats.js'

/** One resource in an archive, with what the archive knows of its base. */
export interface Member {
  /** Names it within the archive. No two members share one. */
  readonly part: string
  /** The absolute URLs at which a link finds it. */
  readonly addresses: readonly string[]
  /** Undefined unless it is a document that can hold links. */
  readonly body: MemberBody | undefined
  /** Where a request for it is sent on to, as written. */
  readonly redirect?: string
}

export interface MemberBody {
  readonly format: DocumentFormat
  /** With every transfer and content coding undone. */
  readonly content: Uint8Array
  /** The charset that its headers give. */
  readonly encoding?: string
  /** RFC 3986 §5.1.2, innermost first. */
  readonly encapsulating?: readonly string[]
  /** §5.1.3. */
  readonly url?: string
  /** §5.1.4. */
  readonly defaultBase?: string
}

/** Something wrong with an archive. An error means that some of it was not read. */
export interface ArchiveFault {
  readonly severity: 'error' | 'warning'
  readonly code: string
  /** Says at which byte of the file, and why. */
  readonly message: string
  readonly part?: string
}

/** Reads an archive as it streams in. What is wrong with its content is yielded, never thrown. */
export type ArchiveReader = (stream: AsyncIterable<Uint8Array>) => AsyncGenerator<Member | ArchiveFault>
