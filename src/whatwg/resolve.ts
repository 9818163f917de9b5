import { type Fault, UriError } from '../syntax/error.js'
import { legacyEncoding } from './encode.js'
import { fault } from './fault.js'
import { parseUrl } from './parser.js'
import { toRecord } from './record.js'
import { type Base, isSerialized, resolvePlain, toBase } from './shortcuts.js'
import { Url } from './url.js'

export interface ParseOptions {
  /** The encoding of the document that holds the URL, in which its query is written. Any label; UTF-8 by default. */
  readonly encoding?: string | undefined
}

function orThrow(href: string | Fault, input: string): string {
  if (typeof href === 'string') return href
  throw new UriError(href, input)
}

/** Callers without types may pass anything, and `undefined` must not resolve as the path "undefined". */
function toText(value: string | Url): string {
  if (typeof value === 'string') return value
  if (typeof value?.href === 'string') return value.href
  throw new UriError(fault('invalid-argument', 0, '4.4', 'a URL is missing or is not text; pass a string'), '')
}

function serialize(input: string, base: Base | undefined, encoding: string | undefined): string | Fault {
  if (base === undefined) return isSerialized(input) ? input : parseUrl(input, undefined, encoding)
  return resolvePlain(input, base) ?? parseUrl(input, base.url, encoding)
}

// A document's references come one after another with the same base.
let lastText: string | undefined
let lastBase: Base | undefined

function tryBase(text: string): Base | Fault {
  if (text === lastText) return lastBase as Base
  const href = serialize(text, undefined, undefined)
  if (typeof href !== 'string') return href
  lastText = text
  lastBase = toBase(toRecord(href))
  return lastBase
}

function parseBase(value: string | Url): Base {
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
  const href = serialize(text, base === undefined ? base : parseBase(base), legacyEncoding(options?.encoding))
  return new Url(toRecord(orThrow(href, text)))
}

/**
 * As {@link parse}, but returns undefined if the input or the base is not a URL.
 *
 * @example tryParse('https://a b/') // undefined
 */
export function tryParse(input: string | Url, base?: string | Url, options?: ParseOptions): Url | undefined {
  const parsedBase = base === undefined ? base : tryBase(toText(base))
  if (parsedBase !== undefined && 'code' in parsedBase) return undefined
  const href = serialize(toText(input), parsedBase, legacyEncoding(options?.encoding))
  return typeof href === 'string' ? new Url(toRecord(href)) : undefined
}

/**
 * The URL that a browser reaches from `base` by `reference`: `parse(reference, base).href`, without the object.
 *
 * @example resolve('..\\g', 'http://a/b/c/d') // 'http://a/b/g'
 */
export function resolve(reference: string, base: string | Url, options?: ParseOptions): string {
  const text = toText(reference)
  return orThrow(serialize(text, parseBase(base), legacyEncoding(options?.encoding)), text)
}

/**
 * Parses `base` once and returns a function that resolves references against it. A bad base throws at once.
 *
 * @example ['g', '#s'].map(resolver('http://a/b/c')) // ['http://a/b/g', 'http://a/b/c#s']
 */
export function resolver(base: string | Url, options?: ParseOptions): (reference: string) => string {
  const parsedBase = parseBase(base)
  const encoding = legacyEncoding(options?.encoding)
  return (reference: string): string => {
    const text = toText(reference)
    return orThrow(serialize(text, parsedBase, encoding), text)
  }
}
