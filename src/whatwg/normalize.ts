import { applyLossy, type LossyOptions } from '../uri/lossy.js'
import { FRAGMENT_SET, outside, PATH_SET, SPECIAL_QUERY_SET } from './encode.js'
import { parse } from './resolve.js'
import type { Url } from './url.js'

// Recognises a serialized URL in one test. It declines a host that may end in a number, a port, any `|`, and any dot
// that may belong to a dot segment. Its group is bounded, because V8 stacks each turn.
const ROOT = '(?:https?://[a-z\\d._-]+(?=/)(?<![\\d.]|0x[\\da-f]*)|file://)/'
const UNDOTTED = `${outside(PATH_SET, '.%|\\')}*`
const SERIALIZED = new RegExp(
  `^${ROOT}${UNDOTTED}(?:(?:\\.(?![./?#]|$)|%(?!2[eE]))${UNDOTTED}){0,128}` +
    `(?:\\?${outside(SPECIAL_QUERY_SET)}*)?(?:#${outside(FRAGMENT_SET)}*)?$`,
)

/**
 * Writes an absolute URL as a browser does (URL Standard §4.5). Escapes stay as they are.
 *
 * @throws {UriError} if it is not an absolute URL.
 * @example normalize('HTTPS://Bücher.example:443/a/../b c') // 'https://xn--bcher-kva.example/b%20c'
 */
export function normalize(input: string | Url, options?: LossyOptions): string {
  const href = typeof input === 'string' && SERIALIZED.test(input) ? input : parse(input).href
  return options === undefined ? href : applyLossy(href, options)
}
