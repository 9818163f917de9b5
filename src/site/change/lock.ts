import { mkdirSync, readdirSync, realpathSync, rmdirSync, unlinkSync, utimes, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { SiteError } from '../failure.js'
import { look, naming, tolerating } from './disk.js'
import { closeJournal, statePath } from './journal.js'
import {
  abandonedLocks,
  JOURNAL_FILE,
  LEASE_MS,
  LOCK_NAME,
  liveLock,
  newLockName,
  STATE_FOLDER,
  upFrom,
} from './state.js'

/** The folders at or below `folder` that have a state folder. */
function rootsWithin(folder: string): string[] {
  const listing = tolerating(['EACCES', 'EPERM', 'ENOENT', 'ENOTDIR'], () =>
    readdirSync(folder, { withFileTypes: true }),
  )
  return (listing ?? []).flatMap((entry) => {
    if (!entry.isDirectory() || entry.name === '.git' || entry.name === 'node_modules') return []
    return entry.name === STATE_FOLDER ? [folder] : rootsWithin(join(folder, entry.name))
  })
}

function announce(root: string, lock: string): void {
  const state = statePath(root)
  // Private, because files from private folders pass through it.
  tolerating(['EEXIST'], () => mkdirSync(state, { mode: 0o700 }))
  if (look(state)?.isDirectory() === false) {
    throw new SiteError('invalid-journal', `${state}: this name is needed for a folder; move it away`)
  }
  try {
    writeFileSync(join(state, lock), '', { flag: 'wx' })
  } catch (error) {
    // A run that was ending has removed the folder.
    if ((error as NodeJS.ErrnoException).code !== 'ENOENT' || !look(root)) throw error
    announce(root, lock)
  }
}

/** Each run announces itself before it looks for others, so of any two at least one sees the other. */
function acquire(root: string, lock: string): string[] {
  announce(root, lock)
  const above = upFrom(dirname(root)).filter((folder) => look(statePath(folder))?.isDirectory())
  const roots = [...above, ...rootsWithin(root)]
  for (const other of roots) {
    const rival = naming(statePath(other), () => tolerating(['ENOENT'], () => liveLock(other, lock)))
    if (rival === undefined) continue
    const cause = `another basepoint run (process ${LOCK_NAME.exec(rival)?.[1]}) is changing this folder`
    const remedy = `try again when it has ended, or delete ${statePath(other, rival)} if you know that it has`
    throw new SiteError('locked', `${other}: ${cause}; ${remedy}`)
  }
  for (const name of readdirSync(statePath(root))) {
    // A rival that has announced itself since will see this lock and give way.
    if (name !== lock && LOCK_NAME.test(name)) tolerating(['ENOENT'], () => unlinkSync(statePath(root, name)))
  }
  return roots
}

/** Never throws: the outcome of the work matters more, and the next run clears what is left. */
function release(root: string, lock: string): void {
  try {
    if (look(statePath(root, lock))) unlinkSync(statePath(root, lock))
    tolerating(['ENOTEMPTY', 'EEXIST'], () => rmdirSync(statePath(root)))
  } catch {
    abandonedLocks.add(lock)
  }
}

/** Holds the lock whether or not recovery is due. `work` gets the roots at, above and below `root` that have a state folder. */
export async function exclusively<T>(root: string, work: (roots: readonly string[]) => Promise<T>): Promise<T> {
  const real = naming(root, () => realpathSync(root))
  const lock = newLockName()
  const touch = (): void => utimes(statePath(real, lock), new Date(), new Date(), () => {})
  const heartbeat = setInterval(touch, LEASE_MS / 30).unref()
  try {
    return await work(naming(statePath(root), () => acquire(real, lock)))
  } finally {
    clearInterval(heartbeat)
    release(real, lock)
  }
}

/**
 * Runs `work` while no other run changes `root`, a folder inside it or one that holds it.
 * Refuses at once if one does, or if one was interrupted and awaits recovery.
 *
 * @example await withLock(root, () => applyChanges(root, changes))
 */
export function withLock<T>(root: string, work: () => Promise<T>): Promise<T> {
  return exclusively(root, (roots) => {
    naming(statePath(root), () => {
      const due = roots.find((other) => look(statePath(other, JOURNAL_FILE)))
      if (due === undefined) return closeJournal(root)
      throw new SiteError('recovery-due', `${due}: a change was interrupted; run \`basepoint recover\` in that folder`)
    })
    return work()
  })
}
