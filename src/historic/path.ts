// Before RFC 3986, dot segments were removed only from a merged path, and a ".." with nothing to remove stayed.
import type { Parts, Trace } from '../uri/explanation.js'
import { hasDotSegment, mergePaths } from '../uri/transform.js'

/** What a final "." or ".." does: it names a `directory`, or is matched `literally` by RFC 1630's two patterns. */
type FinalDots = 'directory' | 'literally'

/** RFC 1808 §4 step 6 and RFC 2396 §5.2 step 6, with a stack in place of their repeated searches. */
function collapse(path: string, finalDots: FinalDots, trace?: Trace): string {
  const root = path[0] === '/' ? '/' : ''
  const output: string[] = []
  for (let start = root.length; start <= path.length; ) {
    const slash = path.indexOf('/', start)
    const final = slash < 0
    const segment = path.slice(start, final ? path.length : slash)
    start += segment.length + 1
    if (segment === '.') {
      trace?.step('remove-dot')
    } else if (segment !== '..') {
      output.push(segment)
      continue
    } else {
      const excess = output.length === 0 || output[output.length - 1] === '..'
      if (excess || (final && finalDots === 'literally')) {
        trace?.step(excess ? 'keep-parent' : 'keep-dots')
        output.push(segment)
        continue
      }
      const removed = output.pop()
      trace?.step('remove-parent', removed)
    }
    if (final && finalDots === 'directory') output.push('')
  }
  return root + output.join('/')
}

/** Replaces the last segment of the base's path with `path`, and interprets the dot segments of the result. */
export function mergeRelative(base: Parts, path: string, finalDots: FinalDots, trace?: Trace): string {
  const merged = mergePaths(base, path)
  trace?.step('merge', merged)
  return hasDotSegment(merged) ? collapse(merged, finalDots, trace) : merged
}

/** A reference whose path is not relative keeps it, dot segments and all. */
export function keepPath(target: Parts, trace?: Trace): Parts {
  if (trace !== undefined && hasDotSegment(target.path)) trace.step('keep-dots')
  return target
}
