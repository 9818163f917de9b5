import { recompose, split } from '../uri/components.js'
import type { Parts, Trace } from '../uri/explanation.js'
import { defineDialect, type HistoricDialect } from './dialect.js'
import { keepPath, mergeRelative } from './path.js'

function cut(text: string, delimiter: string): [before: string, after: string | undefined] {
  const index = text.indexOf(delimiter)
  return index < 0 ? [text, undefined] : [text.slice(0, index), text.slice(index + 1)]
}

/** RFC 1808 §2.4. */
function splitUrl(text: string): Parts {
  let { scheme, authority, path, query, fragment } = split(text)
  if (authority !== undefined && path === '' && query !== undefined) {
    // Only a slash ends the net_loc (§2.4.3).
    const [netLoc, rest] = cut(`${authority}?${query}`, '/')
    authority = netLoc
    ;[path, query] = cut(rest === undefined ? '' : `/${rest}`, '?')
  }
  const [segments, params] = cut(path, ';')
  return { scheme, authority, path: segments, params, query, fragment }
}

function recomposeUrl(target: Parts): string {
  const { scheme, authority, path, params, query, fragment } = target
  if (params === undefined) return recompose(target)
  // Without a slash, the parameters would join the net_loc.
  const segments = authority !== undefined && path === '' ? '/' : path
  return recompose({ scheme, authority, path: `${segments};${params}`, query, fragment })
}

/** An empty component is the same as none (§2.4). */
function withoutEmpty({ scheme, authority, path, params, query, fragment }: Parts): Parts {
  return {
    scheme,
    authority: authority || undefined,
    path,
    params: params || undefined,
    query: query || undefined,
    fragment: fragment || undefined,
  }
}

function isEntirelyEmpty({ scheme, authority, path, params, query, fragment }: Parts): boolean {
  return path === '' && (scheme ?? authority ?? params ?? query ?? fragment) === undefined
}

/** RFC 1808 §4, whose steps the numbers name. */
function transform(written: Parts, base: Parts, trace?: Trace): Parts {
  const reference = withoutEmpty(written)
  trace?.classify(reference)
  if (isEntirelyEmpty(written)) return base // 2a
  if (written.scheme !== undefined) return keepPath(written, trace) // 2b
  let { path, params, query } = reference
  if (reference.authority !== undefined || path[0] === '/') {
    keepPath(reference, trace) // 3, 4
  } else if (path !== '') {
    path = mergeRelative(base, path, 'directory', trace) // 6
  } else {
    path = base.path // 5
    if (params === undefined) query ??= base.query
    params ??= base.params
  }
  const authority = reference.authority ?? base.authority
  return { scheme: base.scheme, authority, path, params, query, fragment: reference.fragment }
}

/**
 * Resolution by RFC 1808 §4 (1995), where `;params` is a component.
 *
 * @example rfc1808.resolve(';x', 'http://a/b/c/d;p?q') // 'http://a/b/c/d;x'
 */
export const rfc1808: HistoricDialect = /* @__PURE__ */ defineDialect({
  name: 'rfc1808',
  sections: {
    classify: 'RFC 1808 §4, steps 2-5',
    inherit: 'RFC 1808 §4, steps 2-5',
    'keep-dots': 'RFC 1808 §4, steps 2-4',
    recompose: 'RFC 1808 §4, step 7',
    otherwise: 'RFC 1808 §4, step 6',
  },
  split: splitUrl,
  transform,
  recompose: recomposeUrl,
})
