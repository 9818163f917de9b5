import { readlinkSync, realpathSync } from 'node:fs'
import { dirname, isAbsolute, join, relative, resolve } from 'node:path'
import type { SymlinkEdit } from '../change/changes.js'
import { isInside, pathInside } from '../inputs.js'
import type { Tree } from '../tree.js'
import { NEVER_ENTERED } from '../walk.js'
import type { PathMap } from './path-map.js'

/** Every symbolic link under the root, by a path that passes through no other. */
export function findSymlinks(tree: Tree, folder = '', found: string[] = []): string[] {
  for (const [name, { kind, symbolic }] of tree.list(folder)) {
    const path = folder === '' ? name : `${folder}/${name}`
    if (symbolic) found.push(path)
    else if (kind === 'folder' && !NEVER_ENTERED.has(name)) findSymlinks(tree, path, found)
  }
  return found
}

/** Where something really is, from a root that is a real path itself. The path is absolute if that is outside the root. */
export function realPathOf(root: string, path: string): string {
  const real = realpathSync.native(join(root, path))
  return isInside(root, real) ? pathInside(root, real) : real
}

/** The real path of each link to a folder under the root. */
export function folderLinks(tree: Tree, symlinks: readonly string[]): Map<string, string> {
  const links = new Map<string, string>()
  for (const path of symlinks) {
    const real = tree.kindOf(path) === 'folder' ? realPathOf(tree.root, path) : undefined
    if (real !== undefined && !isAbsolute(real)) links.set(path, real)
  }
  return links
}

/**
 * What a link must hold to point where it did, if that is not what it holds.
 * `path` is where it is now, and `before` where it was when it pointed right.
 */
export function retargetSymlink(root: string, path: string, before: string, paths: PathMap): SymlinkEdit | undefined {
  const from = readlinkSync(join(root, path))
  const target = resolve(root, dirname(before), from)
  const moved = isInside(root, target) ? join(root, paths.get(pathInside(root, target))) : target
  const folder = join(root, dirname(paths.get(before)))
  if (resolve(folder, from) === moved) return undefined
  const to = isAbsolute(from) ? moved : relative(folder, moved) || '.'
  return { path, from, to: from.endsWith('/') ? `${to}/` : to }
}
