import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs'
import { join } from 'node:path'
import { causeOf } from './failure.js'

export interface Entry {
  /** What it is once symbolic links are followed. */
  readonly kind: 'file' | 'folder' | 'special' | 'dangling'
  readonly symbolic: boolean
  /** Why a dangling link could not be followed. */
  readonly cause?: string
}

const FILE: Entry = { kind: 'file', symbolic: false }
const FOLDER: Entry = { kind: 'folder', symbolic: false }

function kindOf(status: Dirent | Stats): Entry['kind'] {
  return status.isFile() ? 'file' : status.isDirectory() ? 'folder' : 'special'
}

/**
 * A folder's contents, listed on demand and once. Paths are relative, with `/`; the root is `''`.
 * Looking names up in listings is exact in case and Unicode form, whatever the file system does.
 */
export class Tree {
  readonly root: string
  /** Why each folder that could not be listed could not. */
  readonly failures = new Map<string, string>()
  readonly #listings = new Map<string, ReadonlyMap<string, Entry>>()

  constructor(root: string) {
    this.root = root
  }

  /** The entries of a folder that is known to exist, sorted by name. */
  list(folder: string): ReadonlyMap<string, Entry> {
    let listing = this.#listings.get(folder)
    if (listing === undefined) {
      listing = this.#read(folder)
      this.#listings.set(folder, listing)
    }
    return listing
  }

  kindOf(path: string): Entry['kind'] | undefined {
    if (path === '') return 'folder'
    let kind: Entry['kind'] | undefined = 'folder'
    for (let start = 0; start <= path.length; ) {
      if (kind !== 'folder') return undefined
      const end = path.indexOf('/', start) + 1 || path.length + 1
      kind = this.list(path.slice(0, Math.max(0, start - 1))).get(path.slice(start, end - 1))?.kind
      start = end
    }
    return kind
  }

  /** Whether a path lies in a folder that could not be listed, so that nobody knows if it exists. */
  isOutOfSight(path: string): boolean {
    if (this.failures.size === 0) return false
    let folder = ''
    for (const name of path.split('/')) {
      if (this.failures.has(folder) || this.list(folder).get(name)?.kind !== 'folder') break
      folder = folder === '' ? name : `${folder}/${name}`
      this.list(folder)
    }
    return this.failures.has(folder)
  }

  #read(folder: string): Map<string, Entry> {
    const path = join(this.root, folder)
    try {
      const entries = readdirSync(path, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))
      return new Map(entries.map((entry) => [entry.name, describe(path, entry)]))
    } catch (error) {
      this.failures.set(folder, causeOf(error))
      return new Map()
    }
  }
}

function describe(folder: string, entry: Dirent): Entry {
  if (entry.isFile()) return FILE
  if (entry.isDirectory()) return FOLDER
  try {
    return { kind: kindOf(statSync(join(folder, entry.name))), symbolic: entry.isSymbolicLink() }
  } catch (error) {
    return { kind: 'dangling', symbolic: true, cause: causeOf(error) }
  }
}
