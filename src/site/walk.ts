import { lstatSync, realpathSync } from 'node:fs'
import { join, sep } from 'node:path'
import type { Problem } from '../documents/link.js'
import { recoveryDue, STATE_FOLDER } from './change/state.js'
import { SiteError } from './failure.js'
import { inputFormatOf } from './file-type.js'
import type { Selection } from './selection.js'
import type { Tree } from './tree.js'

export const NEVER_ENTERED: ReadonlySet<string> = new Set(['.git', 'node_modules', STATE_FOLDER])
/** Links between folders can multiply paths without ever forming a loop. */
const MAX_LINKED_FOLDERS = 100_000

export interface Walk {
  /** In name order within each folder. A symbolic link is a file of its own. */
  readonly files: string[]
  readonly problems: Problem[]
}

/** Node lists bytes that are not UTF-8 as U+FFFD, and then finds nothing by that name. */
function isMisnamed(folder: string, name: string): boolean {
  return name.includes('\ufffd') && lstatSync(join(folder, name), { throwIfNoEntry: false }) === undefined
}

/** Lists the selected files under one of a tree's folders. */
export function walk(tree: Tree, selection: Selection, start = ''): Walk {
  const files: string[] = []
  const problems: Problem[] = []
  const realAncestors: string[] = []
  let linkedFolders = 0

  function warn(document: string, code: string, message: string): void {
    problems.push({ document, severity: 'warning', code, message })
  }

  function visit(folder: string, real: string, linked: boolean): void {
    if (linked && ++linkedFolders > MAX_LINKED_FOLDERS) {
      const message = `${folder}: symbolic links lead to more than ${MAX_LINKED_FOLDERS} folders; exclude some of them`
      throw new SiteError('too-many-folders', message)
    }
    const listing = tree.list(folder)
    const failure = tree.failures.get(folder)
    if (failure !== undefined) {
      problems.push({ document: folder || '.', severity: 'error', code: 'unreadable', message: failure })
    }
    realAncestors.push(real)
    for (const [name, { kind, symbolic, cause }] of listing) {
      const path = folder === '' ? name : `${folder}/${name}`
      if (NEVER_ENTERED.has(name) || !selection(kind === 'folder' ? `${path}/` : path, tree.root)) continue
      if (isMisnamed(real, name) && (kind !== 'file' || inputFormatOf(name, false) !== undefined)) {
        const message = 'its name is not UTF-8, so it was not read; rename it'
        problems.push({ document: path, severity: 'error', code: 'unreadable', message })
      } else if (kind === 'file') files.push(path)
      else if (kind === 'dangling') warn(path, 'dangling-link', `this symbolic link leads nowhere: ${cause}`)
      else if (kind === 'special') warn(path, 'special-file', 'this is a pipe, socket or device, and was not read')
      else {
        const inner = symbolic ? realpathSync(join(real, name)) : join(real, name)
        if (symbolic && realAncestors.some((ancestor) => (ancestor + sep).startsWith(join(inner, sep)))) {
          warn(path, 'link-loop', 'this symbolic link leads to a folder that holds it, and was not followed')
        } else visit(path, inner, linked || symbolic)
      }
    }
    realAncestors.pop()
  }

  const interrupted = recoveryDue(tree.root)
  if (interrupted !== undefined) {
    const message =
      'a change here was interrupted, so files may be out of place; run `basepoint recover` in this folder'
    problems.push({ document: interrupted, severity: 'error', code: 'recovery-due', message })
  }
  visit(start, realpathSync(join(tree.root, start)), false)
  return { files, problems }
}
