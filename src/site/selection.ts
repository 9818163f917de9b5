export interface SelectionOptions {
  /** Patterns as in `.gitignore`. If any are given, only files that match one are read. */
  include?: readonly string[]
  /** Patterns as in `.gitignore`, for files and folders that are not read. */
  exclude?: readonly string[]
  /** Do not read what `.gitignore` files name. */
  gitignore?: boolean
}

/** Whether to read a file, or to enter a folder, whose path then ends in `/`. `.gitignore` files are sought from `root`. */
export type Selection = (path: string, root?: string) => boolean

/** A test for paths that match any of some `.gitignore` patterns. */
async function pathMatcher(patterns: readonly string[] = []): Promise<(path: string) => boolean> {
  if (patterns.length === 0) return () => false
  const { default: ignore } = await import('ignore')
  // A shell completes `./docs`; git would never match it.
  const rules = patterns.map((pattern) => pattern.replace(/^(!?)\.\//, '$1/'))
  const matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(rules)
  return (path) => matcher.ignores(path)
}

export async function createSelection({ include = [], exclude, gitignore }: SelectionOptions): Promise<Selection> {
  const included = await pathMatcher(include)
  const excluded = await pathMatcher(exclude)
  const matcherFor = gitignore ? (await import('./gitignore.js')).gitignoreMatcher : undefined
  const matchers = new Map<string, (path: string) => boolean>()
  const gitignored = (path: string, root: string | undefined): boolean => {
    if (matcherFor === undefined || root === undefined) return false
    if (!matchers.has(root)) matchers.set(root, matcherFor(root))
    return matchers.get(root)?.(path) === true
  }
  return (path, root) =>
    !excluded(path) && !gitignored(path, root) && (include.length === 0 || path.endsWith('/') || included(path))
}
