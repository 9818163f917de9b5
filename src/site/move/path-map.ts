import { basename } from 'node:path'
import type { Move } from '../change/changes.js'

export function isWithin(folder: string, path: string): boolean {
  return folder === '' || (path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/'))
}

export function parentOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')))
}

/** Where each root-relative path is once some moves have happened, whether or not anything is there. */
export class PathMap {
  readonly moves: readonly Move[]
  readonly #destinations: ReadonlyMap<string, string>
  readonly #folderLinks: ReadonlyMap<string, string>

  /** `folderLinks` gives the real path of each symbolic link to a folder under the root. */
  constructor(moves: readonly Move[], folderLinks: ReadonlyMap<string, string> = new Map()) {
    this.moves = moves
    this.#destinations = new Map(moves.map(({ from, to }) => [from, to]))
    this.#folderLinks = folderLinks
  }

  /** A folder's final `/` is kept. What is seen through a link to a folder moves as its real path does. */
  get(path: string): string {
    for (let end = path.indexOf('/'); end !== -1 && this.#folderLinks.size > 0; end = path.indexOf('/', end + 1)) {
      const real = this.#folderLinks.get(path.slice(0, end))
      if (real === undefined) continue
      const folder = real === '' ? '' : `${this.#direct(real)}/`
      const moved = this.get(real === '' ? path.slice(end + 1) : real + path.slice(end))
      return moved.startsWith(folder) ? `${this.#direct(path.slice(0, end))}/${moved.slice(folder.length)}` : moved
    }
    return this.#direct(path)
  }

  /** The map that undoes this one. */
  inverse(): PathMap {
    const links = [...this.#folderLinks].map(([link, real]) => [this.#direct(link), this.#direct(real)] as const)
    return new PathMap(
      this.moves.map(({ from, to }) => ({ from: to, to: from })),
      new Map(links),
    )
  }

  #direct(path: string): string {
    for (let end = path.length; end > 0; end = path.lastIndexOf('/', end - 1)) {
      const destination = this.#destinations.get(path.slice(0, end))
      if (destination !== undefined) return destination + path.slice(end)
    }
    return path
  }
}

/** Where a row of a move map leads. A `to` that alone ends in `/` is a folder to move into. */
export function destinationOf({ from, to }: Move): string {
  return to.endsWith('/') && !from.endsWith('/') ? to + basename(from) : to
}
