import { statSync } from 'node:fs'
import { dirname } from 'node:path'
import type { Problem } from '../documents/link.js'
import { causeOf, SiteError } from './failure.js'
import { type Input, type InputOptions, partNamed, siteInput } from './inputs.js'
import { createSelection } from './selection.js'
import { parseSiteUrl, type SiteUrl } from './site-url.js'
import { Tree } from './tree.js'
import { walk } from './walk.js'

export interface Listing {
  /** The folder that the site URL serves. */
  readonly root: string
  readonly site: SiteUrl
  readonly tree: Tree
  /** False if only a part of the site was named. */
  readonly whole: boolean
  /** Every selected file, from the root. */
  readonly files: string[]
  /** Those that can hold links. */
  readonly inputs: Input[]
  readonly problems: Problem[]
}

export function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory()
  } catch (error) {
    throw new SiteError('unreadable', `${path}: ${causeOf(error)}`)
  }
}

/** Lists a site, or with `root` a part of one. A file on its own stands in the site of its folder. */
export async function listSite(path: string, options: InputOptions): Promise<Listing> {
  const site = parseSiteUrl(options.siteUrl)
  const folder = isFolder(path)
  const { root = folder ? path : dirname(path) } = options
  const inner = partNamed(root, path)
  const tree = new Tree(root)
  const { files, problems } = folder
    ? walk(tree, await createSelection(options), inner)
    : { files: [inner], problems: [] }
  return {
    root,
    site,
    tree,
    whole: inner === '',
    files,
    problems,
    inputs: files.flatMap((file) => siteInput(root, file, site, options) ?? []),
  }
}
