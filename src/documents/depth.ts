const NOT_PATH_RELATIVE = /^[\0- ]*(?:[/\\]|[a-z][a-z\d+.-]*:)/i
const MAY_ASCEND = /\.\.|%2e/i
const PLAIN_ASCENT = /^(?:\.\.\/){0,64}(?:[\w-]+\/){0,64}[\w-]*(?:\.\w+)?(?:[?#]|$)/
const PARENT = /^(?:\.|%2e){2}$/i
const CURRENT = /^(?:\.|%2e)$/i

/** Whether a reference takes its folder from the base (RFC 3986 §4.2, with a browser's leniency). */
export function isPathRelative(reference: string): boolean {
  return !NOT_PATH_RELATIVE.test(reference)
}

/** How many folders above its base's folder a reference goes at its highest: 2 for `a/../../../b/c`. */
export function ascent(reference: string): number {
  if (!MAY_ASCEND.test(reference)) return 0
  let highest = 0
  if (PLAIN_ASCENT.test(reference)) {
    while (reference.startsWith('../', 3 * highest)) highest++
    return highest
  }
  if (!isPathRelative(reference)) return 0
  let height = 0
  for (const segment of (reference.trim().split(/[?#]/, 1)[0] as string).split(/[/\\]/)) {
    if (PARENT.test(segment)) highest = Math.max(highest, ++height)
    else if (!CURRENT.test(segment)) height--
  }
  return highest
}

/** How many folders below `root` a URL lies; infinite if it lies elsewhere, from where nothing can climb out. */
export function depthBelow(root: string, url: string): number {
  if (!url.startsWith(root)) return Number.POSITIVE_INFINITY
  let depth = 0
  for (let index = root.length; index < url.length && url[index] !== '?'; index++) if (url[index] === '/') depth++
  return depth
}
