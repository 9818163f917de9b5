import { readdirSync, renameSync, unlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { SiteError } from '../failure.js'
import { readJson } from '../files.js'
import { look, syncFolder, tolerating } from './disk.js'
import { JOURNAL_FILE, STATE_FOLDER } from './state.js'

const VERSION = 1
const DRAFT_FILE = 'journal.tmp'

/** One thing that is taken out of the tree, put into it, or both. See docs/journal.md. */
export interface Entry {
  /** Absent for a file that is created. */
  readonly from?: string
  readonly to: string
  /** Of the staged file or link that is put at `to`. Absent when the original itself goes there. */
  readonly digest?: string
}

export interface Journal {
  readonly entries: readonly Entry[]
  /** The folders that are created. */
  readonly folders: readonly string[]
}

/** An empty file whose presence says how far the run got. */
type Marker = 'placing' | 'done'

export function statePath(root: string, name = ''): string {
  return join(root, STATE_FOLDER, name)
}

export function originalSlot(root: string, index: number): string {
  return statePath(root, `${index}.old`)
}

export function stagedSlot(root: string, index: number): string {
  return statePath(root, `${index}.new`)
}

/** Where the thing that goes to `entry.to` waits. */
export function outgoingSlot(root: string, entry: Entry, index: number): string {
  return entry.digest === undefined ? originalSlot(root, index) : stagedSlot(root, index)
}

/** Whether a path stays in the root, and out of our own folder and git's, where a planted file would be run. */
export function isSafePath(path: unknown): path is string {
  if (typeof path !== 'string' || path.includes('\0')) return false
  // Windows has a second separator, drives, streams and short names, and drops a name's final dots and spaces.
  if (process.platform === 'win32' && /[\\:]|[. ](?:\/|$)|(?:^|\/)git~\d/i.test(path)) return false
  return path
    .toLowerCase()
    .split('/')
    .every((name) => !['', '.', '..', '.git', STATE_FOLDER].includes(name))
}

function isEntry(value: unknown): value is Entry {
  const { from, to, digest } = (value ?? {}) as Record<string, unknown>
  if (!isSafePath(to) || (from !== undefined && !isSafePath(from))) return false
  return digest === undefined ? from !== undefined : typeof digest === 'string'
}

export function readJournal(root: string): Journal | undefined {
  const path = statePath(root, JOURNAL_FILE)
  const stats = look(path)
  if (stats === undefined) return undefined
  if (!stats.isFile()) throw new SiteError('invalid-journal', `${path}: this is not a regular file`)
  const { version, entries, folders } = readJson(path)
  if (typeof version === 'number' && version > VERSION) {
    const cause = `this journal has version ${version}, and this basepoint reads up to ${VERSION}; recover with a newer one`
    throw new SiteError('later-version', `${path}: ${cause}`)
  }
  if (version !== VERSION || !Array.isArray(entries) || !Array.isArray(folders)) {
    throw new SiteError('invalid-journal', `${path}: a journal needs a version, entries and folders`)
  }
  const faults = [...entries.filter((entry) => !isEntry(entry)), ...folders.filter((folder) => !isSafePath(folder))]
  if (faults.length === 0) return { entries, folders }
  throw new SiteError('invalid-journal', `${path}: ${JSON.stringify(faults[0])} is malformed or leads out of the site`)
}

export function writeJournal(root: string, journal: Journal): void {
  const draft = statePath(root, DRAFT_FILE)
  writeFileSync(draft, JSON.stringify({ version: VERSION, ...journal }), { flag: 'wx', flush: true })
  // The staged files reach the disk before the journal that counts on them, and the journal before any change.
  syncFolder(statePath(root))
  renameSync(draft, statePath(root, JOURNAL_FILE))
  syncFolder(statePath(root))
  syncFolder(root)
}

export function isMarked(root: string, marker: Marker): boolean {
  return look(statePath(root, marker)) !== undefined
}

export function mark(root: string, marker: Marker): void {
  writeFileSync(statePath(root, marker), '', { flag: 'wx' })
  syncFolder(statePath(root))
}

/** Deletes files from the state folder for good. It cannot delete a folder. */
export function discard(root: string, paths: readonly string[]): void {
  for (const path of paths) tolerating(['ENOENT'], () => unlinkSync(path))
  syncFolder(statePath(root))
}

/** Deletes the journal, if any, and then what has no meaning without it. An original is never among that. */
export function closeJournal(root: string): void {
  const names = readdirSync(statePath(root))
  const original = names.find((name) => name.endsWith('.old'))
  if (original !== undefined) {
    const cause = 'no journal says where this belongs, and it may be the only copy; move it to its place by hand'
    throw new SiteError('invalid-journal', `${statePath(root, original)}: ${cause}`)
  }
  if (names.includes(JOURNAL_FILE)) discard(root, [statePath(root, JOURNAL_FILE)])
  const rest = names.filter((name) => name.endsWith('.new') || [DRAFT_FILE, 'placing', 'done'].includes(name))
  if (rest.length > 0)
    discard(
      root,
      rest.map((name) => statePath(root, name)),
    )
}
