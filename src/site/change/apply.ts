import { mkdirSync, renameSync } from 'node:fs'
import { join } from 'node:path'
import { SiteError } from '../failure.js'
import { PathMap, parentOf } from '../move/path-map.js'
import type { Changes } from './changes.js'
import { digestAt, failureAt, linkDigest, locate, look, naming, renameToVacant, runByDepth, type Step } from './disk.js'
import {
  type Entry,
  isSafePath,
  type Journal,
  mark,
  originalSlot,
  outgoingSlot,
  stagedSlot,
  statePath,
  writeJournal,
} from './journal.js'
import { type Recovery, settle } from './recover.js'
import { changedSinceRead, stageFile, stageLink } from './stage.js'
import { STATE_FOLDER } from './state.js'

/** Syncs that wait together share the file system's commits. */
const FILES_AT_ONCE = 64

/** Writes the new files and links beside the journal. The entries are the edits, the links, then the other moves. */
async function stage(root: string, { moves, edits, symlinks }: Changes, map: PathMap): Promise<Entry[]> {
  const entries: Entry[] = []
  const queue = edits.entries()
  let failure: SiteError | undefined
  async function drain(): Promise<void> {
    for (const [index, edit] of queue) {
      if (failure) return
      try {
        const { path } = edit
        const digest = await stageFile(root, edit, stagedSlot(root, index))
        entries[index] = edit.digest === undefined ? { to: path, digest } : { from: path, to: map.get(path), digest }
      } catch (error) {
        failure ??= failureAt(edit.path, error)
      }
    }
  }
  await Promise.all(Array.from({ length: FILES_AT_ONCE }, drain))
  if (failure) throw failure
  for (const link of symlinks) {
    const digest = naming(link.path, () => stageLink(root, link, stagedSlot(root, entries.length)))
    entries.push({ from: link.path, to: map.get(link.path), digest })
  }
  const replaced = new Set(entries.map(({ from }) => from))
  return [...entries, ...moves.filter(({ from }) => !replaced.has(from)).map(({ from, to }) => ({ from, to }))]
}

/** The folders above the destinations that neither stay where they are nor arrive by a move. */
function missingFolders(root: string, entries: readonly Entry[], map: PathMap): string[] {
  const parents = new Set<string>()
  for (const { to } of entries) for (let path = parentOf(to); path !== ''; path = parentOf(path)) parents.add(path)
  const inverse = map.inverse()
  return [...parents].filter((path) => {
    const source = inverse.get(path)
    return map.get(source) !== path || !naming(source, () => look(join(root, source)))
  })
}

function take(root: string, { entries }: Journal): void {
  const steps = entries.flatMap(({ from }, index): Step[] =>
    from === undefined ? [] : [{ path: from, run: () => renameSync(locate(root, from), originalSlot(root, index)) }],
  )
  runByDepth(root, 'deepest-first', steps)
}

function place(root: string, { entries, folders }: Journal): void {
  const creations = folders.map((path): Step => ({ path, run: () => mkdirSync(locate(root, path)) }))
  const placements = entries.map(
    (entry, index): Step => ({
      path: entry.to,
      run: () => {
        if (renameToVacant(outgoingSlot(root, entry, index), locate(root, entry.to))) return
        throw new SiteError('exists', `${entry.to}: this already exists, and nothing is overwritten`)
      },
    }),
  )
  runByDepth(root, 'shallowest-first', [...creations, ...placements])
}

/** The last look before the originals are given up. It also sees what was written through a descriptor left open. */
function checkOriginals(root: string, { edits, symlinks }: Changes): void {
  const originals = [...edits, ...symlinks.map(({ path, from }) => ({ path, digest: linkDigest(from) }))]
  for (const [index, { path, digest }] of originals.entries()) {
    if (naming(path, () => digestAt(originalSlot(root, index))) !== digest) throw changedSinceRead(path)
  }
}

/** Rolls back after a failure, and says what became of the tree. Returns only if the change had been made after all. */
function giveUp(root: string, { code, message }: SiteError): void {
  let outcome: Recovery
  try {
    outcome = settle(root)
  } catch (error) {
    const remedy = `nothing is lost: keep ${STATE_FOLDER} and run \`basepoint recover\` in ${root}`
    throw new SiteError('recovery-due', `${message}; undoing failed too (${(error as SiteError).message}); ${remedy}`)
  }
  if (outcome !== 'completed') throw new SiteError(code, `${message}; nothing was changed`)
}

/**
 * Makes all of the changes or none. Call it under {@link withLock}.
 *
 * @example await applyChanges('docs', { moves: [{ from: 'a.md', to: 'old/a.md' }], edits: [], symlinks: [] })
 */
export async function applyChanges(root: string, changes: Changes): Promise<void> {
  const { moves, edits, symlinks } = changes
  const paths = [...moves.flatMap(({ from, to }) => [from, to]), ...[...edits, ...symlinks].map(({ path }) => path)]
  if (paths.length === 0) return
  const unsafe = paths.find((path) => !isSafePath(path))
  if (unsafe !== undefined) {
    throw new SiteError(
      'outside-root',
      `${unsafe}: only paths inside the root, and outside .git and ${STATE_FOLDER}, can change`,
    )
  }
  try {
    const map = new PathMap(moves)
    const entries = await stage(root, changes, map)
    const journal = { entries, folders: missingFolders(root, entries, map) }
    writeJournal(root, journal)
    take(root, journal)
    mark(root, 'placing')
    place(root, journal)
    checkOriginals(root, changes)
    mark(root, 'done')
  } catch (error) {
    return giveUp(root, failureAt(statePath(root), error))
  }
  try {
    settle(root)
  } catch (error) {
    const cause = `the change was made, but clearing up failed (${(error as SiteError).message})`
    throw new SiteError('recovery-due', `${root}: ${cause}; run \`basepoint recover\` there`)
  }
}
