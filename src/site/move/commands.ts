import { appendFileSync, existsSync, realpathSync } from 'node:fs'
import { basename, resolve } from 'node:path'
import type { Problem } from '../../documents/link.js'
import type { Splice } from '../../documents/splice.js'
import { applyChanges } from '../change/apply.js'
import type { Changes, Move } from '../change/changes.js'
import { withLock } from '../change/lock.js'
import { SiteError } from '../failure.js'
import { assertWritable } from '../files.js'
import type { HostOptions } from '../host.js'
import { type InputOptions, isInside, pathInside } from '../inputs.js'
import { Redirects } from '../redirects.js'
import { Server } from '../server.js'
import { isFolder, type Listing, listSite } from '../site.js'
import { parseSiteUrl, type SiteUrl } from '../site-url.js'
import { normalizeMoves, physical, validateMoves, validatePastMoves } from './moves.js'
import { PathMap } from './path-map.js'
import { planEdits } from './plan.js'
import { appendRedirects } from './redirect-lines.js'
import { movedFiles, Shift } from './shift.js'
import type { Style } from './spelling.js'
import { findSymlinks, folderLinks, retargetSymlink } from './symlinks.js'
import { deepSiteUrl } from './views.js'

export interface ChangeOptions extends Omit<InputOptions, 'url' | 'inputFormat'>, HostOptions {
  /** Plan and check, but write nothing. */
  dryRun?: boolean
}

export interface MoveOptions extends Omit<ChangeOptions, 'root'> {
  /** The files were moved by other means: only mend the links. */
  alreadyMoved?: boolean
  /** The path of a `_redirects` file, to which rules from the old places are added. */
  redirects?: string
}

export interface ChangeResult {
  /** The real path of the site's folder, from which the changes are named. */
  root: string
  changes: Changes
  /** How many references were rewritten. */
  links: number
  /** What could not be rewritten, and may need a person. */
  notes: Problem[]
}

export function assertFolder(path: string): void {
  if (!isFolder(path)) throw new SiteError('invalid-root', `${path}: this is not a folder`)
}

/** Plans under the lock, so that no other run can change what was read. */
async function carryOut(
  folder: string,
  dryRun: boolean | undefined,
  plan: (root: string) => Promise<ChangeResult>,
): Promise<ChangeResult> {
  assertFolder(folder)
  const root = realpathSync.native(folder)
  if (dryRun) return plan(root)
  return withLock(root, async () => {
    const result = await plan(root)
    await applyChanges(root, result.changes)
    return result
  })
}

function shiftOf({ site, tree }: Listing, to: SiteUrl, paths: PathMap, options: MoveOptions): Shift {
  const redirects = new Redirects(tree)
  const [before, after] = options.alreadyMoved
    ? [movedFiles(tree, paths.inverse()), tree]
    : [tree, movedFiles(tree, paths)]
  return new Shift(new Server(site, before, redirects, options), new Server(to, after, redirects, options), paths)
}

/**
 * Moves files and folders, all at once, and rewrites links so that each reaches what it did. Paths are absolute or
 * start at `root`. It changes everything or nothing.
 *
 * @throws {SiteError} with the reason, if it changes nothing.
 * @example await move('docs', [{ from: 'guide.md', to: 'guide/index.md' }])
 */
export async function move(root: string, moves: readonly Move[], options: MoveOptions = {}): Promise<ChangeResult> {
  const { alreadyMoved = false, dryRun } = options
  let appendOutside: (() => void) | undefined
  const result = await carryOut(root, dryRun, async (root) => {
    const listing = await listSite(root, { ...options, root })
    const { site, tree } = listing
    const list = normalizeMoves(root, moves)
    const symlinks = findSymlinks(tree)
    const linked = folderLinks(tree, symlinks)
    const paths = alreadyMoved
      ? new PathMap(new PathMap(list).inverse().moves, linked).inverse()
      : new PathMap(list, linked)
    if (alreadyMoved) validatePastMoves(tree, paths)
    else validateMoves(tree, paths)

    const shift = shiftOf(listing, site, paths, options)
    const goal = { shift, alreadyMoved, style: undefined, deepSite: deepSiteUrl(site, basename(root)) }
    const { edits, links, notes } = planEdits(listing, goal, symlinks.length > 0)
    const inverse = paths.inverse()
    const retargeted = symlinks
      .filter((path) => !alreadyMoved || tree.kindOf(path) === 'dangling')
      .flatMap((path) => retargetSymlink(root, path, alreadyMoved ? inverse.get(path) : path, paths) ?? [])

    if (options.redirects !== undefined) {
      const named = resolve(options.redirects)
      const file = existsSync(named) ? realpathSync(named) : physical(named)
      const { digest, splices } = appendRedirects(file, shift)
      if (splices.length > 0 && isInside(root, file)) edits.push({ path: pathInside(root, file), digest, splices })
      else if (splices.length > 0) {
        // The journal covers only the root. Finding out now that the file cannot be written keeps the move from starting.
        assertWritable(file)
        appendOutside = () => appendFileSync(file, (splices[0] as Splice).bytes)
      }
    }
    return { root, links, notes, changes: { moves: alreadyMoved ? [] : list, edits, symlinks: retargeted } }
  })
  if (!dryRun) appendOutside?.()
  return result
}

function restyle(
  folder: string,
  to: string | undefined,
  style: Style | undefined,
  options: ChangeOptions,
): Promise<ChangeResult> {
  assertFolder(folder)
  return carryOut(options.root ?? folder, options.dryRun, async (root) => {
    const listing = await listSite(realpathSync.native(folder), { ...options, root })
    if (listing.inputs.length === 0) throw new SiteError('no-documents', `${folder}: there is no document here`)
    const shift = shiftOf(listing, parseSiteUrl(to), new PathMap([]), options)
    const goal = { shift, style, alreadyMoved: false, deepSite: undefined }
    const { edits, links, notes } = planEdits(listing, goal, findSymlinks(listing.tree).length > 0)
    return { root, links, notes, changes: { moves: [], edits, symlinks: [] } }
  })
}

/**
 * Writes a site's own links in one style: `relative` makes it portable, `absolute` pins it for use elsewhere.
 *
 * @example await rewrite('public', { style: 'relative', siteUrl: 'https://example.com/' })
 */
export async function rewrite(folder: string, options: ChangeOptions & { style: Style }): Promise<ChangeResult> {
  if (options.style === 'absolute' && options.siteUrl === undefined) {
    throw new SiteError('invalid-option', 'absolute links need the place where the folder is served; give --site-url')
  }
  return restyle(folder, options.siteUrl, options.style, options)
}

/**
 * Prepares a folder to be served at another URL. Links into it follow; links that leave it keep their targets.
 *
 * @example await relocate('public', { siteUrl: 'https://example.com/docs/', to: 'https://docs.example.com/' })
 */
export async function relocate(folder: string, options: ChangeOptions & { to: string }): Promise<ChangeResult> {
  if (options.siteUrl === undefined || options.to === undefined) {
    throw new SiteError(
      'invalid-option',
      'say where the folder is served now and where it will be; give --site-url and --to',
    )
  }
  return restyle(folder, options.to, undefined, options)
}
