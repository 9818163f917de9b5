import { normalize } from 'node:path/posix'
import type { Move } from '../site/change/changes.js'
import { readMoveMap } from '../site/move/map-file.js'
import { destinationOf } from '../site/move/path-map.js'
import { align } from './align.js'
import { type BaseChange, type Change, losesLinks } from './changes.js'
import { Contents, type DocumentEntry, parseLinks } from './contents.js'
import { Migration } from './migration.js'
import type { LinkRecord } from './records.js'

export interface DiffOptions {
  /**
   * Intended moves, or the path of a file of them as for `mv`. With it, even if it is empty, a link may be rewritten
   * so long as it reaches what it did.
   */
  map?: string | readonly Move[] | undefined
}

export interface DiffResult {
  changes: Change[]
  /** With `map`, whether every link was preserved; without it, whether nothing changed. */
  passed: boolean
}

const sameReference = (was: LinkRecord, now: LinkRecord): boolean => was.reference === now.reference

/** Adds the differences between two lists of links to `changes`. Returns whether any was rewritten as intended. */
function compareLinks(
  old: LinkRecord[],
  current: LinkRecord[],
  where: { document: string; part?: string },
  migration: Migration | undefined,
  changes: Change[],
): boolean {
  const bases = new Map<string, BaseChange>()
  const preserved = (was: LinkRecord, now: LinkRecord): boolean => migration?.preserves(was, now) ?? false
  let rewritten = false
  for (const [was, now] of align(old, current, (a, b) => sameReference(a, b) || preserved(a, b))) {
    if (was === undefined) changes.push({ change: 'link-added', ...where, new: now as LinkRecord })
    else if (now === undefined) changes.push({ change: 'link-removed', ...where, old: was })
    else if (preserved(was, now)) rewritten ||= !sameReference(was, now) || was.base !== now.base
    else if (!sameReference(was, now)) changes.push({ change: 'reference-changed', ...where, old: was, new: now })
    else if (was.base !== now.base) {
      const key = `${was.base} ${now.base}`
      const change: BaseChange = bases.get(key) ?? {
        change: 'base-changed',
        ...where,
        oldBase: was.base,
        newBase: now.base,
        redirected: 0,
      }
      if (!bases.has(key)) changes.push(change)
      bases.set(key, change)
      if (migration !== undefined || was.target !== now.target) change.redirected++
    } else if (migration !== undefined || was.target !== now.target)
      changes.push({ change: 'target-changed', ...where, old: was, new: now })
  }
  return rewritten
}

const plain = (path: string): string => normalize(path).replace(/\/$/, '')

/** As in `mv`, a `to` that ends in `/` is a folder to move into. */
function movesOf(map: string | readonly Move[]): Move[] {
  return (typeof map === 'string' ? readMoveMap(map) : map).map((move) => ({
    from: plain(move.from),
    to: plain(destinationOf(move)),
  }))
}

/**
 * Names each difference between two manifests. It checks no signature.
 *
 * @throws {SiteError} if either is no manifest, is cut short, or is from a later format version.
 * @example (await diff('before.jsonl', 'after.jsonl', { map: 'moves.csv' })).passed
 */
export async function diff(oldManifest: string, newManifest: string, { map }: DiffOptions = {}): Promise<DiffResult> {
  const before = new Contents(oldManifest)
  const after = new Contents(newManifest)
  const migration = map === undefined ? undefined : new Migration(before, after, movesOf(map))
  const changes: Change[] = []
  const unmatched = new Set(after.documents.keys())

  const anyMoved = migration?.paths.moves.length !== 0 || before.header.siteUrl !== after.header.siteUrl

  function compareDocument(name: string, was: DocumentEntry, document: string): void {
    const now = after.documents.get(document) as DocumentEntry
    const found: Change[] = []
    let rewritten = false
    for (const part of new Set([...was.parts.keys(), ...now.parts.keys()])) {
      const old = before.bytes(was.parts.get(part))
      const current = after.bytes(now.parts.get(part))
      if (migration === undefined && old.equals(current)) continue
      const where = part === undefined ? { document } : { document, part }
      rewritten = compareLinks(parseLinks(old), parseLinks(current), where, migration, found) || rewritten
    }
    const edited = was.sha256 !== now.sha256
    // In a swap or a chain, a file that never left stands where another was due.
    if (edited && !rewritten && now.sha256 === before.documents.get(document)?.sha256) {
      changes.push({ change: 'document-removed', document: name }, { change: 'document-added', document })
      return
    }
    if (edited && !rewritten) changes.push({ change: 'document-edited', document })
    if (migration !== undefined && before.unread.has(name) && (edited || anyMoved)) {
      changes.push({ change: 'document-unread', document })
    }
    for (const change of found) changes.push(change)
  }

  for (const [name, was] of before.documents) {
    const document = migration?.paths.get(name) ?? name
    if (unmatched.delete(document)) compareDocument(name, was, document)
    else changes.push({ change: 'document-removed', document: name })
  }
  for (const document of unmatched) changes.push({ change: 'document-added', document })
  return { changes, passed: migration === undefined ? changes.length === 0 : !changes.some(losesLinks) }
}
