import type { BaseSource } from '../uri/base.js'

/** Where a reference is written: byte offsets if the document came as bytes, string indexes if as text. */
export interface Span {
  start: number
  /** Exclusive. */
  end: number
}

/** A reference, the base chosen for it, and the target that the two make. */
export interface Link {
  document: string
  /** The archive member that holds the link. Positions then count in that member's decoded body. */
  part?: string
  /** From 1. */
  line: number
  /** From 1, in characters. */
  column: number
  /** Where the format holds it, such as `a[href]`. */
  kind: string
  /** After the format's own unescaping, and nothing more. */
  reference: string
  base: string
  baseSource: BaseSource
  /** Null where the reference does not resolve; `problem` then says why. */
  target: string | null
  problem?: string
  /** The document's encoding, where it and not UTF-8 decided how the query was escaped. */
  encoding?: string
  /** Set where `..` leads above the site's folder, whatever the target came to be. */
  climbs?: true
  span: Span
}

/** Something that kept a document from being read in full (an error), or that is worth knowing (a warning). */
export interface Problem {
  document: string
  part?: string
  line?: number
  column?: number
  severity: 'error' | 'warning'
  /** Stable, unlike the message. */
  code: string
  message: string
}
