import { type Fault, UriError } from '../syntax/error.js'
import { legacyEncoding } from './encode.js'
import { fault } from './fault.js'
import { serialize, type UrlRecord } from './record.js'
import { type Base, parseQuickly, resolvePlain, toBase } from './shortcuts.js'
import { Url } from './url.js'

export interface ParseOptions {
  /** The encoding of the document that holds the URL, in which its query is written. Any label; UTF-8 by default. */
  readonly encoding?: string | undefined
}

export function orThrow(url: UrlRecord | Fault, input: string): UrlRecord {
  if ('code' in url) throw new UriError(url, input)
  return url
}

/** Callers without types may pass anything, and `undefined` must not resolve as the path "undefined". */
export function toText(value: string | Url): string {
  if (typeof value === 'string') return value
  if (typeof value?.href === 'string') return value.href
  throw new UriError(fault('invalid-argument', 0, '4.4', 'a URL is missing or is not text; pass a string'), '')
}

function resolveAgainst(reference: string, base: Base, encoding: string | undefined): string {
  const text = toText(reference)
  return resolvePlain(text, base) ?? serialize(orThrow(parseQuickly(text, base.url, encoding), text))
}

// A document's references come one after another with the same base.
let lastText: string | undefined
let lastBase: Base | undefined

function tryBase(text: string): Base | Fault {
  if (text === lastText) return lastBase as Base
  const url = parseQuickly(text, undefined, undefined)
  if ('code' in url) return url
  lastText = text
  lastBase = toBase(url)
  return lastBase
}

export function parseBase(value: string | Url): Base {
  const text = toText(value)
  const base = tryBase(text)
  if ('url' in base) return base
  if (base.code !== 'missing-base') throw new UriError({ ...base, reason: `in the base, ${base.reason}` }, text)
  const reason = 'the base is relative; begin it with a scheme like "https://"'
  throw new UriError({ ...base, code: 'relative-base', reason }, text)
}

/**
 * Parses a URL as a browser does, against `base` if one is given (URL Standard §4.4). Throws a `UriError` on failure.
 *
 * @example parse('../a b?q', 'HTTP://Example.com:80/x/y').href // 'http://example.com/a%20b?q'
 */
export function parse(input: string | Url, base?: string | Url, options?: ParseOptions): Url {
  const text = toText(input)
  const url = parseQuickly(text, base === undefined ? base : parseBase(base).url, legacyEncoding(options?.encoding))
  return new Url(orThrow(url, text))
}

/**
 * As {@link parse}, but returns undefined if the input or the base is not a URL.
 *
 * @example tryParse('https://a b/') // undefined
 */
export function tryParse(input: string | Url, base?: string | Url, options?: ParseOptions): Url | undefined {
  const parsedBase = base === undefined ? base : tryBase(toText(base))
  if (parsedBase !== undefined && 'code' in parsedBase) return undefined
  const url = parseQuickly(toText(input), parsedBase?.url, legacyEncoding(options?.encoding))
  return 'code' in url ? undefined : new Url(url)
}

/**
 * The URL that a browser reaches from `base` by `reference`: `parse(reference, base).href`, without the object.
 *
 * @example resolve('..\\g', 'http://a/b/c/d') // 'http://a/b/g'
 */
export function resolve(reference: string, base: string | Url, options?: ParseOptions): string {
  return resolveAgainst(reference, parseBase(base), legacyEncoding(options?.encoding))
}

/**
 * Parses `base` once and returns a function that resolves references against it. A bad base throws at once.
 *
 * @example ['g', '#s'].map(resolver('http://a/b/c')) // ['http://a/b/g', 'http://a/b/c#s']
 */
export function resolver(base: string | Url, options?: ParseOptions): (reference: string) => string {
  const parsedBase = parseBase(base)
  const encoding = legacyEncoding(options?.encoding)
  return (reference: string): string => resolveAgainst(reference, parsedBase, encoding)
}
