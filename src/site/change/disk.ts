import {
  closeSync,
  constants,
  fsyncSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  renameSync,
  type Stats,
} from 'node:fs'
import { join } from 'node:path'
import { causeOf, SiteError } from '../failure.js'
import { parentOf } from '../move/path-map.js'
import { sha256 } from './changes.js'
import { STATE_FOLDER } from './state.js'

/** Runs file operations, and names `path` if one fails. */
export function naming<T>(path: string, operations: () => T): T {
  try {
    return operations()
  } catch (error) {
    throw failureAt(path, error)
  }
}

export function failureAt(path: string, error: unknown): SiteError {
  return error instanceof SiteError ? error : new SiteError('unwritable', `${path}: ${causeOf(error)}`)
}

/** Runs a file operation that may fail with one of `codes`. */
export function tolerating<T>(codes: readonly string[], operation: () => T): T | undefined {
  try {
    return operation()
  } catch (error) {
    if (codes.includes((error as NodeJS.ErrnoException).code ?? '')) return undefined
    throw error
  }
}

/** What is at a path, if anything. Unlike `existsSync`, it sees a dangling link and takes no failure for absence. */
export function look(path: string): Stats | undefined {
  return tolerating(['ENOTDIR'], () => lstatSync(path, { throwIfNoEntry: false }))
}

/** The nearest symbolic link among the folders that lead to `path`. */
export function linkAbove(root: string, path: string): string | undefined {
  const parent = parentOf(path)
  if (parent === '') return undefined
  return look(join(root, parent))?.isSymbolicLink() ? parent : linkAbove(root, parent)
}

/** The absolute form of a path from the root, once it is known to pass through no symbolic link. */
export function locate(root: string, path: string): string {
  const link = linkAbove(root, path)
  if (link === undefined) return join(root, path)
  throw new SiteError('through-link', `${path}: ${link} is a symbolic link, and nothing is written through one`)
}

/** Node has no rename that refuses to replace, so the file system is asked at the last moment, by its own case rules. */
export function renameToVacant(from: string, to: string): boolean {
  if (look(to)) return false
  renameSync(from, to)
  return true
}

export function linkDigest(target: string): string {
  return `link:${target}`
}

/** Identifies the content of a file or symbolic link. Anything else has no digest. */
export function digestAt(path: string): string | undefined {
  const stats = look(path)
  if (stats?.isSymbolicLink()) return linkDigest(readlinkSync(path))
  return stats?.isFile() ? sha256(readFileSync(path)) : undefined
}

/** Makes the names in a folder outlast a power cut, where the folder exists and the system can. */
export function syncFolder(path: string): void {
  if (process.platform === 'win32') return
  const flags = constants.O_RDONLY | constants.O_DIRECTORY
  const descriptor = tolerating(['ENOENT', 'ENOTDIR', 'EACCES'], () => openSync(path, flags))
  if (descriptor === undefined) return
  try {
    tolerating(['EINVAL', 'ENOTSUP'], () => fsyncSync(descriptor))
  } finally {
    closeSync(descriptor)
  }
}

export interface Step {
  readonly path: string
  readonly run: () => void
}

/**
 * Runs steps by the depth of their paths, and syncs after each depth. Steps of one depth don't depend on each other,
 * so whichever of them a power cut keeps, every path still means what the journal says.
 */
export function runByDepth(root: string, order: 'deepest-first' | 'shallowest-first', steps: readonly Step[]): void {
  const levels: Step[][] = []
  for (const step of steps) {
    const depth = step.path.split('/').length
    levels[depth] ??= []
    levels[depth].push(step)
  }
  if (order === 'deepest-first') levels.reverse()
  for (const level of levels.filter(Boolean)) {
    for (const { path, run } of level) naming(path, run)
    for (const folder of new Set([...level.map(({ path }) => parentOf(path)), STATE_FOLDER])) {
      naming(folder || '.', () => syncFolder(join(root, folder)))
    }
  }
}
