import type { LinkRecord } from './records.js'

/** One difference between two states of a site. `document` is its name in the later one, if it is still there. */
export type Change =
  | { change: 'document-added' | 'document-removed' | 'document-edited'; document: string }
  /** Some of its links are not known, so a migration cannot be said to have kept them. */
  | { change: 'document-unread'; document: string }
  | { change: 'link-added'; document: string; part?: string; new: LinkRecord }
  | { change: 'link-removed'; document: string; part?: string; old: LinkRecord }
  | { change: 'reference-changed'; document: string; part?: string; old: LinkRecord; new: LinkRecord }
  /** The same reference and base no longer reach the same resource, as when that has moved away. */
  | { change: 'target-changed'; document: string; part?: string; old: LinkRecord; new: LinkRecord }
  | BaseChange

/** The same references, under a different base. */
export interface BaseChange {
  change: 'base-changed'
  document: string
  part?: string
  oldBase: string
  newBase: string
  /** How many of them now lead elsewhere. */
  redirected: number
}

/** Whether a change means that some link may no longer reach what it did. */
export function losesLinks({ change }: Change): boolean {
  return change !== 'document-added' && change !== 'document-edited' && change !== 'link-added'
}
