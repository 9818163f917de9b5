import { recompose, split } from '../uri/components.js'
import type { Parts, Trace } from '../uri/explanation.js'
import { defineDialect, type HistoricDialect } from './dialect.js'
import { keepPath, mergeRelative } from './path.js'

const SLASHES = /\/+/g

/** Everything between the scheme and the query, which to RFC 1630 is all path. */
function hierarchy({ authority, path }: Parts): string {
  return authority === undefined ? path : `//${authority}${path}`
}

/**
 * Where the first run of exactly `count` slashes with no longer run to its right starts, or -1. The RFC's examples
 * ignore longer runs for a single slash (`/g` in `magic://a/b/c//d/e/f` is `magic://a/g`), and they are followed.
 */
function findRun(context: string, count: number): number {
  let found = -1
  SLASHES.lastIndex = 0
  for (let run = SLASHES.exec(context); run !== null; run = SLASHES.exec(context)) {
    if (run[0].length === count && found < 0) found = run.index
    else if (run[0].length > count && count > 1) found = -1
  }
  return found
}

/** A partial URI that starts with slashes replaces the context from the matching run on. */
function replaceFromRun(partial: Parts, base: Parts, trace?: Trace): Parts {
  const { query, fragment } = partial
  const written = hierarchy(partial)
  const context = hierarchy(base)
  const pathStart = context.length - base.path.length
  const run = findRun(context, written.search(/[^/]|$/))
  if (run <= 0 && partial.authority !== undefined) {
    return { scheme: base.scheme, authority: partial.authority, path: partial.path, query, fragment }
  }
  const path = context.slice(pathStart, Math.max(run, pathStart)) + written
  if (run > pathStart || partial.authority !== undefined) trace?.step('merge', path)
  return { scheme: base.scheme, authority: base.authority, path, query, fragment }
}

function transform(reference: Parts, base: Parts, trace?: Trace): Parts {
  const { scheme, authority, path, query, fragment } = reference
  // The loophole that RFC 1808 §5.2 and RFC 2396 §5.2 describe: `http:g` is partial in an http context.
  if (scheme !== undefined && (authority !== undefined || scheme.toLowerCase() !== base.scheme?.toLowerCase())) {
    trace?.classify(reference)
    return keepPath(reference, trace)
  }
  if (scheme !== undefined) trace?.step('ignore-scheme')
  trace?.classify({ ...reference, scheme: undefined })
  if (authority !== undefined || path[0] === '/') return keepPath(replaceFromRun(reference, base, trace), trace)
  // The RFC has no rule for a void partial URI. A fragment-id alone names a part of the context.
  if (path === '' && query === undefined) return { ...base, fragment }
  const merged = mergeRelative(base, path, 'literally', trace)
  return { scheme: base.scheme, authority: base.authority, path: merged, query, fragment }
}

/**
 * Resolution by RFC 1630, "Partial (relative) form" (1994), where a run of slashes of any length marks a level.
 *
 * @example rfc1630.resolve('///g', 'magic://a/b///c/d') // 'magic://a/b///g'
 */
export const rfc1630: HistoricDialect = /* @__PURE__ */ defineDialect({
  name: 'rfc1630',
  sections: { otherwise: 'RFC 1630, Partial (relative) form' },
  split,
  transform,
  recompose,
})
