import { createHash } from 'node:crypto'
import type { Splice } from '../../documents/splice.js'

// Every path is from the root, with `/`, and passes through no symbolic link.

export interface Move {
  readonly from: string
  /** The final path, never a folder to move into. */
  readonly to: string
}

export interface FileEdit {
  /** Where the file is before any move. */
  readonly path: string
  /** The SHA-256 of the file as it was read; undefined for a file that is to be created, where it then stays. */
  readonly digest: string | undefined
  readonly splices: readonly Splice[]
}

export interface SymlinkEdit {
  /** Where the link is before any move. */
  readonly path: string
  /** What it holds now, and what it is to hold. */
  readonly from: string
  readonly to: string
}

/**
 * What is to be done to a folder, as a whole or not at all. The moves happen at once: they may swap, chain and nest,
 * and a path goes with the longest `from` that holds it.
 */
export interface Changes {
  readonly moves: readonly Move[]
  readonly edits: readonly FileEdit[]
  readonly symlinks: readonly SymlinkEdit[]
}

export function sha256(bytes: Uint8Array): string {
  return createHash('sha256').update(bytes).digest('hex')
}
