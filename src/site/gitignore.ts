import { statSync } from 'node:fs'
import { dirname, join, relative, resolve, sep } from 'node:path'
import ignore, { type Ignore } from 'ignore'
import { nearestWith, readText } from './files.js'

interface Rules {
  readonly folder: string
  readonly matcher: Ignore
}

const from = (folder: string, path: string): string => relative(folder, path).replaceAll(sep, '/')

function isFile(path: string): boolean {
  try {
    return statSync(path).isFile()
  } catch {
    // The walk reports a folder that cannot be read.
    return false
  }
}

/** A test for what git ignores under `root`, by the `.gitignore` files from the top of its work tree down. */
export function gitignoreMatcher(root: string): (path: string) => boolean {
  const top = nearestWith('.git', root) ?? resolve(root)
  const known = new Map<string, Rules[]>()

  /** The nearest first, since it has the last word. */
  function rulesIn(folder: string): Rules[] {
    let rules = known.get(folder)
    if (rules !== undefined) return rules
    rules = folder === top ? [] : rulesIn(dirname(folder))
    const file = join(folder, '.gitignore')
    if (isFile(file)) {
      const matcher = ignore({ ignorecase: false }).add(readText(file))
      // Whoever names an ignored folder, such as a build's output, wants it read.
      const inner = from(folder, root)
      const hidesRoot = inner !== '' && !inner.startsWith('..') && matcher.ignores(`${inner}/`)
      if (!hidesRoot) rules = [{ folder, matcher }, ...rules]
    }
    known.set(folder, rules)
    return rules
  }

  return (path) => {
    const full = resolve(root, path)
    for (const { folder, matcher } of rulesIn(dirname(full))) {
      const { ignored, unignored } = matcher.test(from(folder, full) + (path.endsWith('/') ? '/' : ''))
      if (ignored || unignored) return ignored
    }
    return false
  }
}
