import { percentDecode } from '../syntax/percent.js'
import { assertString } from './arguments.js'
import { withoutFragment } from './components.js'
import { encode } from './encode.js'
import { type Codec, type Pair, readPairs, withoutPairs, withPair, writePair } from './pairs.js'

export interface QueryOptions {
  /** Read `+` as a space and write a space as `+`, as HTML forms do. RFC 3986 gives it no such meaning. */
  readonly plusAsSpace?: boolean | undefined
}

const asWritten: Codec = (text) => text
const decodeForm: Codec = (text) => percentDecode(text.includes('+') ? text.replaceAll('+', ' ') : text)
const encodeValue: Codec = (text) => encode(text, 'queryValue')
const encodeForm: Codec = (text) => encodeValue(text).replaceAll('%20', '+')

const decoder = (options?: QueryOptions): Codec => (options?.plusAsSpace ? decodeForm : percentDecode)
const encoder = (options?: QueryOptions): Codec => (options?.plusAsSpace ? encodeForm : encodeValue)

/**
 * The decoded `name=value` pairs of a reference's query, in order, repeats included. The reference need not be valid.
 *
 * @example queryPairs('/s?q=a%26b&raw') // [{ name: 'q', value: 'a&b' }, { name: 'raw', value: undefined }]
 */
export function queryPairs(reference: string, options?: QueryOptions): Pair[] {
  assertString('a reference', reference)
  const head = withoutFragment(reference)
  const mark = head.indexOf('?')
  if (mark < 0) return []
  const query = head.slice(mark + 1)
  return readPairs(query, '&', options?.plusAsSpace || query.includes('%') ? decoder(options) : asWritten)
}

function editQuery(reference: string, name: string, edit: (pieces: string[]) => string[]): string {
  assertString('a reference', reference)
  assertString('the name', name)
  const head = withoutFragment(reference)
  const mark = head.includes('?') ? head.indexOf('?') : head.length
  const query = head.slice(mark + 1)
  const pieces = edit(query === '' ? [] : query.split('&'))
  if (query === '' && pieces.length === 0) return reference
  // Without its `?`, a reference that is only a query would inherit the base's query (RFC 3986 §5.2.2).
  const written = pieces.length > 0 || mark === 0 ? `?${pieces.join('&')}` : ''
  return head.slice(0, mark) + written + reference.slice(head.length)
}

/**
 * Gives `name` one value: its first pair changes and any others go, or a pair is added. With `undefined`, the name
 * stands alone. Every other byte stays.
 *
 * @example setQueryPair('/s?q=%7e&page=1#top', 'page', '2') // '/s?q=%7e&page=2#top'
 */
export function setQueryPair(
  reference: string,
  name: string,
  value: string | undefined,
  options?: QueryOptions,
): string {
  return editQuery(reference, name, (pieces) => withPair(pieces, { name, value }, decoder(options), encoder(options)))
}

/**
 * Adds a pair at the end of the query, even if the name is there already.
 *
 * @example appendQueryPair('/s?tag=a', 'tag', 'b&c') // '/s?tag=a&tag=b%26c'
 */
export function appendQueryPair(
  reference: string,
  name: string,
  value: string | undefined,
  options?: QueryOptions,
): string {
  const encodeText = encoder(options)
  return editQuery(reference, name, (pieces) => [...pieces, writePair(encodeText(name), value, encodeText)])
}

/**
 * Removes every pair called `name`, and the `?` with the last pair.
 *
 * @example removeQueryPairs('/s?a=1&b=%7e&a=2', 'a') // '/s?b=%7e'
 */
export function removeQueryPairs(reference: string, name: string, options?: QueryOptions): string {
  return editQuery(reference, name, (pieces) => withoutPairs(pieces, name, decoder(options)))
}
