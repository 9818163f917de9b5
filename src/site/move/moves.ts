import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs'
import { basename, dirname, join, resolve, sep } from 'node:path'
import type { Move } from '../change/changes.js'
import { STATE_FOLDER } from '../change/state.js'
import { SiteError } from '../failure.js'
import type { Files } from '../host.js'
import { pathInside } from '../inputs.js'
import { destinationOf, isWithin, PathMap, parentOf } from './path-map.js'
import { movedFiles } from './shift.js'

const isFolder = (path: string): boolean => existsSync(path) && statSync(path).isDirectory()

/** Follows the symbolic links in as much of a path's folder as exists, but not one at its end. */
export function physical(path: string): string {
  const folder = dirname(path)
  if (folder === path) return path
  return join(existsSync(folder) ? realpathSync(folder) : physical(folder), basename(path))
}

const endsInSlash = (path: string): boolean => path.endsWith('/') || path.endsWith(sep)

/** Whether a past move put `source` inside `destination`. A renamed folder may hold one of its own old name. */
function wentInto(source: string, destination: string, inside: string): boolean {
  if (!isFolder(inside)) return existsSync(inside)
  if ((endsInSlash(destination) && !endsInSlash(source)) || readdirSync(destination).length === 1) return true
  const nested = join(destination, basename(inside))
  const cause = `it may have become ${destination} or ${nested}; give ${nested} as TO for the second, or use --map`
  throw new SiteError('invalid-move', `${source}: ${cause}`)
}

/** Reads `FROM... TO` as mv(1) does: into `TO` if it is a folder, or can only be one. Returns absolute paths. */
export function movesOfArguments(sources: readonly string[], destination: string, alreadyMoved = false): Move[] {
  return sources.map((source) => {
    const inside = resolve(destination, basename(resolve(source)))
    const into =
      sources.length > 1 ||
      (alreadyMoved
        ? wentInto(source, destination, inside)
        : isFolder(destination) || (endsInSlash(destination) && !isFolder(source)))
    return { from: resolve(source), to: into ? inside : resolve(destination) }
  })
}

/** Puts moves in terms of real paths from the root. */
export function normalizeMoves(root: string, moves: readonly Move[]): Move[] {
  const inside = (path: string): string => pathInside(root, physical(resolve(root, path)))
  const all = moves.map((move) => ({ from: inside(move.from), to: inside(destinationOf(move)) }))
  const distinct = [...new Map(all.map((move) => [`${move.from}\0${move.to}`, move])).values()]
  // A row that names one path twice matters only where it holds something back from a moving folder.
  const real = new PathMap(distinct.filter(({ from, to }) => from !== to))
  return distinct.filter(({ from, to }) => from !== to || real.get(from) !== from)
}

/** Refuses moves that would lose anything, or that cannot all happen. `before` is the tree that they start from. */
export function validateMoves(before: Files, paths: PathMap): void {
  const after = movedFiles(before, paths)
  const sources = new Set<string>()
  const arrivals = new Map<string, string>()
  const refuse = (code: string, path: string, cause: string): SiteError =>
    new SiteError(code, `${path || '.'}: ${cause}`)

  for (const { from, to } of paths.moves) {
    if (from === '' || to === '') throw refuse('invalid-move', '', 'the root itself can be neither moved nor replaced')
    if (`${from}/${to}`.split('/').some((name) => name === '.git' || name === STATE_FOLDER)) {
      throw refuse('invalid-move', from, `nothing is moved into or out of .git or ${STATE_FOLDER}`)
    }
    const kind = before.kindOf(from)
    if (kind === undefined) throw refuse('missing-source', from, 'no such file or folder')
    if (kind === 'folder' && to !== from && isWithin(from, to))
      throw refuse('invalid-move', from, `a folder cannot be moved into itself, to ${to}`)
    if (sources.has(from)) throw refuse('invalid-move', from, 'it is given two destinations')
    if (arrivals.has(to))
      throw refuse('would-overwrite', to, `both ${arrivals.get(to)} and ${from} would be moved here`)
    sources.add(from)
    arrivals.set(to, from)
  }

  for (const { from, to } of paths.moves) {
    // What is there now, and what each folder that arrives above it brings.
    const rivals = [to]
    for (let folder = parentOf(to); folder !== ''; folder = parentOf(folder)) {
      if (after.kindOf(folder) !== 'folder')
        throw refuse('would-overwrite', folder, `this is no folder, so ${from} cannot be moved into it`)
      if (arrivals.has(folder)) rivals.push(arrivals.get(folder) + to.slice(folder.length))
    }
    if (rivals.some((rival) => rival !== from && before.kindOf(rival) !== undefined && paths.get(rival) === to)) {
      throw refuse('would-overwrite', to, `this exists, and moving ${from} would overwrite it`)
    }
  }
}

/** Refuses moves that have not in fact happened. */
export function validatePastMoves(now: Files, paths: PathMap): void {
  const inverse = paths.inverse()
  for (const { from, to } of paths.moves) {
    if (now.kindOf(to) === undefined)
      throw new SiteError('not-moved', `${to}: no such file or folder, so ${from} has not been moved here`)
    if (now.kindOf(from) === 'file' && inverse.get(from) === from) {
      throw new SiteError('not-moved', `${from}: this is still here, so it has not been moved to ${to}`)
    }
  }
}
