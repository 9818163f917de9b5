import { recompose, split } from '../uri/components.js'
import type { Parts, Trace } from '../uri/explanation.js'
import { defineDialect, type HistoricDialect } from './dialect.js'
import { keepPath, mergeRelative } from './path.js'

/** RFC 2396 §5.2, whose steps the numbers name. */
function transform(reference: Parts, base: Parts, trace?: Trace): Parts {
  const { scheme, authority, path, query, fragment } = reference
  trace?.classify(reference)
  if (scheme !== undefined) return keepPath(reference, trace) // 3
  if (authority !== undefined || path[0] === '/') {
    return keepPath({ scheme: base.scheme, authority: authority ?? base.authority, path, query, fragment }, trace) // 4, 5
  }
  const current = path === '' && query === undefined // 2
  return {
    scheme: base.scheme,
    authority: base.authority,
    path: current ? base.path : mergeRelative(base, path, 'directory', trace), // 6
    query: current ? base.query : query,
    fragment,
  }
}

/**
 * Resolution by RFC 2396 §5.2 (1998). The "current document" is the base without its fragment.
 *
 * @example rfc2396.resolve('?y', 'http://a/b/c/d;p?q') // 'http://a/b/c/?y'
 */
export const rfc2396: HistoricDialect = /* @__PURE__ */ defineDialect({
  name: 'rfc2396',
  sections: {
    classify: 'RFC 2396 §5.2, steps 1-5',
    inherit: 'RFC 2396 §5.2, steps 2-4',
    'keep-dots': 'RFC 2396 §5.2, steps 3-5',
    'keep-parent': 'RFC 2396 §5.2, step 6g',
    recompose: 'RFC 2396 §5.2, step 7',
    otherwise: 'RFC 2396 §5.2, step 6',
  },
  split,
  transform,
  recompose,
})
