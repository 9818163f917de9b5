import type { Layer } from './layer.js'

/** A stretch of a document that can declare its own base (RFC 3986 §5.1.1). */
export interface Scope {
  /** Set when it is met, which in HTML may be after the links that it governs. */
  base: Reference | undefined
  readonly parent: Scope | undefined
}

/** A reference as a scanner finds it, before any base is known. */
export interface Reference {
  readonly kind: string
  readonly value: Layer
  readonly scope: Scope | undefined
}

/** What a scanner collects. It adds references in the order in which they are written. */
export interface Scan {
  readonly references: Reference[]
  readonly anchors: string[]
  /** What could not be read, each at its offset in the document's text. */
  readonly faults: { readonly offset: number; readonly code: string; readonly message: string }[]
}

export function emptyScan(): Scan {
  return { references: [], anchors: [], faults: [] }
}

/**
 * Whether a reference is a bare fragment that names a part of its own document whatever the base is, as in `url(#a)`
 * (CSS Values 4 §4.5.1.1) and `usemap`.
 */
export function isDocumentLocal({ kind, value }: Reference): boolean {
  return value.text.startsWith('#') && (kind.endsWith(')') || kind.endsWith('[usemap]'))
}
