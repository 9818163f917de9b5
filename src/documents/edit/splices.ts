import type { ScannedDocument } from '../read.js'
import type { Reference } from '../scan.js'
import type { Source } from '../source.js'
import type { Splice } from '../splice.js'
import { encodeText, withModeSwitches } from './encode.js'
import { type Replacement, replacement } from './replacement.js'

export interface Edit {
  /** A reference of the document, or the declaration of one of its bases. */
  readonly reference: Reference
  /** The new reference, unescaped. */
  readonly text: string
}

export interface Refusal {
  readonly edit: Edit
  readonly reason: string
}

interface Placed {
  readonly edit: Edit
  readonly change: Replacement
}

/** Works out each edit in the document's text. What is placed comes in ascending order. */
export function placeEdits({ encoding }: Source, edits: readonly Edit[]): { placed: Placed[]; refused: Refusal[] } {
  const found: Placed[] = []
  const refused: Refusal[] = []
  for (const edit of edits) {
    if (edit.text === edit.reference.value.text) continue
    const change = replacement(edit.reference, edit.text, encoding)
    if (typeof change === 'string') refused.push({ edit, reason: change })
    else found.push({ edit, change })
  }
  found.sort((a, b) => a.change.start - b.change.start)
  let last: Placed | undefined
  const placed = found.filter((next) => {
    const clashes =
      last !== undefined && (next.change.start < last.change.end || next.edit.reference === last.edit.reference)
    if (clashes) refused.push({ edit: next.edit, reason: 'another edit changes the same text' })
    else last = next
    return !clashes
  })
  return { placed, refused }
}

export function toSplices({ encoding, inputOffset, stateful }: Source, placed: readonly Placed[]): Splice[] {
  const splices = placed.map(({ change: { start, end, written } }) => ({
    start: inputOffset(start),
    end: inputOffset(end),
    bytes: encodeText(written, encoding),
  }))
  return stateful === undefined ? splices : withModeSwitches(stateful, splices)
}

/**
 * The splices that make edits, given in any order, to a document read from bytes. Only the part of a reference that
 * differs is replaced. A character that its place cannot hold in any other way is percent-encoded.
 */
export function spliceEdits(
  { source }: ScannedDocument,
  edits: readonly Edit[],
): { splices: Splice[]; refused: Refusal[] } {
  const { placed, refused } = placeEdits(source, edits)
  return { splices: toSplices(source, placed), refused }
}
