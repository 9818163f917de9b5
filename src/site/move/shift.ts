import type { Files } from '../host.js'
import type { Server } from '../server.js'
import { urlOfPath } from '../site-url.js'
import { type PathMap, parentOf } from './path-map.js'

/** The files as they would be once `paths` had been applied to them. */
export function movedFiles(files: Files, paths: PathMap): Files {
  const inverse = paths.inverse()
  const parents = new Set<string>()
  for (const { to } of paths.moves) for (let path = parentOf(to); path !== ''; path = parentOf(path)) parents.add(path)
  return {
    kindOf(path) {
      const source = inverse.get(path)
      return (
        (paths.get(source) === path ? files.kindOf(source) : undefined) ?? (parents.has(path) ? 'folder' : undefined)
      )
    },
  }
}

const withoutExtension = (path: string): string => path.replace(/\.[^./]*$/, '')

/** Ways to ask for `moved` as `path` asked for `file`: by its folder, or with another ending in place of its own. */
function sameSpellings(path: string, file: string, moved: string): string[] {
  const folder = moved.slice(0, moved.lastIndexOf('/') + 1)
  if (path === file) return [moved]
  // A generator's public folder is left out of the path.
  if (path !== '' && file.endsWith(`/${path}`)) return [moved.slice(file.length - path.length), moved]
  const stem = withoutExtension(file)
  if (path.startsWith(stem)) {
    const ending = path.slice(stem.length)
    return [withoutExtension(moved) + ending, ending.startsWith('.') ? `${folder}index${ending}` : folder, moved]
  }
  const name = path.slice(parentOf(file).length).replace(/^\//, '')
  const asFolder = name === '' && path !== '' && !path.endsWith('/') ? folder.slice(0, -1) : folder + name
  return [asFolder, folder, withoutExtension(moved) + name.slice('index'.length), moved]
}

/** A site before and after a change. */
export class Shift {
  readonly before: Server
  readonly after: Server
  readonly paths: PathMap

  constructor(before: Server, after: Server, paths: PathMap) {
    this.before = before
    this.after = after
    this.paths = paths
  }

  /** The path that reaches, after the change, what `path` reached before. A broken link follows its folder. */
  follow(path: string, fromMarkdown: boolean, hasFragment: boolean): string {
    if (this.paths.moves.length === 0) return path
    const direct = this.paths.get(path)
    const reached = (server: Server, asked: string): string | undefined => {
      const { outcome, path } = server.request(urlOfPath(server.site, asked), fromMarkdown)
      return outcome === 'found' ? path : outcome === 'missing' ? undefined : '\0elsewhere'
    }
    const file = reached(this.before, path)
    if (file === undefined) return direct
    // GitHub shows a folder's README, but a link without a fragment is to the folder.
    const github = this.before.host.generator.pageSuffixes.length === 0
    if (fromMarkdown && github && !hasFragment && /readme\.md$/i.test(file) && path !== file) return direct
    const moved = this.paths.get(file)
    return (
      [direct, path, ...sameSpellings(path, file, moved)].find(
        (candidate) => reached(this.after, candidate) === moved,
      ) ?? direct
    )
  }
}
