import { renameSync, rmdirSync } from 'node:fs'
import { join } from 'node:path'
import { SiteError } from '../failure.js'
import { parentOf } from '../move/path-map.js'
import {
  digestAt,
  linkAbove,
  locate,
  look,
  naming,
  renameToVacant,
  runByDepth,
  type Step,
  syncFolder,
  tolerating,
} from './disk.js'
import {
  closeJournal,
  discard,
  type Entry,
  isMarked,
  type Journal,
  originalSlot,
  outgoingSlot,
  readJournal,
  statePath,
} from './journal.js'
import { exclusively } from './lock.js'

export type Recovery = 'nothing' | 'rolled-back' | 'completed'

function conflict(path: string, cause: string): SiteError {
  return new SiteError('recovery-conflict', `${path}: ${cause}, then run \`basepoint recover\` again`)
}

/** Whether the run put something at `entry.to` that is still there. Throws if taking it back would lose anything. */
function isPlaced(root: string, entry: Entry, index: number): boolean {
  if (look(outgoingSlot(root, entry, index))) return false
  const path = locate(root, entry.to)
  if (!look(path)) {
    if (entry.digest !== undefined) return false
    throw conflict(entry.to, `${entry.from} was moved here and is gone; put it back, or an empty one in its place`)
  }
  if (entry.digest === undefined || entry.digest === digestAt(path)) return true
  throw conflict(entry.to, 'this was changed after the run wrote it, and undoing would lose that; move it elsewhere')
}

function removeIfEmpty(root: string, path: string): void {
  if (linkAbove(root, path) || !look(join(root, path))?.isDirectory()) return
  tolerating(['ENOTEMPTY', 'EEXIST'], () => rmdirSync(join(root, path)))
}

/** Returns to the moment when everything had been taken and nothing placed. */
function unplace(root: string, { entries, folders }: Journal): void {
  // Conflicts are found before anything is touched.
  for (const [index, entry] of entries.entries()) naming(entry.to, () => isPlaced(root, entry, index))
  const withdrawals = entries.map(
    (entry, index): Step => ({
      path: entry.to,
      run: () => {
        if (isPlaced(root, entry, index)) renameSync(join(root, entry.to), outgoingSlot(root, entry, index))
      },
    }),
  )
  // Below something that was never placed, a folder of the same name is not ours.
  const unplaced = new Set(entries.filter((entry, index) => look(outgoingSlot(root, entry, index))).map(({ to }) => to))
  const wasReached = (path: string): boolean => path === '' || (!unplaced.has(path) && wasReached(parentOf(path)))
  const removals = folders.filter(wasReached).map((path): Step => ({ path, run: () => removeIfEmpty(root, path) }))
  runByDepth(root, 'deepest-first', [...withdrawals, ...removals])
  discard(root, [statePath(root, 'placing')])
}

function putBack(root: string, { entries }: Journal): void {
  const steps = entries.flatMap(({ from }, index): Step[] => {
    if (from === undefined) return []
    const slot = originalSlot(root, index)
    const run = (): void => {
      if (!look(slot) || renameToVacant(slot, locate(root, from))) return
      throw conflict(from, `something new stands where the original (now ${slot}) belongs; move the new one elsewhere`)
    }
    return [{ path: from, run }]
  })
  runByDepth(root, 'shallowest-first', steps)
}

/** Ends the run on record, under the lock. It goes only by what is on disk, so it can be stopped and started again. */
export function settle(root: string): Recovery {
  return naming(statePath(root), () => {
    const journal = readJournal(root)
    if (journal === undefined) {
      closeJournal(root)
      return 'nothing'
    }
    // A marker is acted on only once a power cut cannot change it.
    syncFolder(statePath(root))
    const done = isMarked(root, 'done')
    if (done) {
      discard(
        root,
        journal.entries.flatMap(({ digest }, index) => (digest === undefined ? [] : originalSlot(root, index))),
      )
    } else {
      if (isMarked(root, 'placing')) unplace(root, journal)
      putBack(root, journal)
    }
    closeJournal(root)
    return done ? 'completed' : 'rolled-back'
  })
}

/**
 * Undoes a change to `root` that was interrupted or, if only the clearing up was left, completes it.
 * Refuses where that would destroy something written since.
 *
 * @example await recover('docs') // 'rolled-back'
 */
export async function recover(root: string): Promise<Recovery> {
  if (!naming(root, () => look(statePath(root)))) return 'nothing'
  return exclusively(root, async () => settle(root))
}
