import { applyLossy, type LossyOptions } from '../uri/lossy.js'
import { PATH, ROOT, TAIL } from './patterns.js'
import { parse } from './resolve.js'
import type { Url } from './url.js'

/** Recognises most serialized URLs in one test. */
const SERIALIZED = new RegExp(`^${ROOT}/${PATH}${TAIL}`)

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
