import { encode } from '../uri/encode.js'
import { tryParse } from '../whatwg/index.js'
import type { History } from './history.js'
import { readAddress, type TypedAddress } from './host.js'
import { hasScheme, isUnsafe, mendScheme } from './scheme.js'

/** Why a candidate is offered. */
export type Reason = 'history' | 'as-typed' | 'scheme-mended' | 'scheme-added' | 'host-guessed' | 'search'

export interface Candidate {
  readonly url: string
  readonly reason: Reason
}

export interface ExpandOptions {
  readonly history?: History | undefined
  /** Tried before a guessed name. Default: `['www.']`. The name is also tried with none. */
  readonly prefixes?: readonly string[] | undefined
  /** Tried after a single label. Default: `['.com', '.org', '.net']`. */
  readonly suffixes?: readonly string[] | undefined
  /** A search URL, in which `%s` stands for the text, which otherwise goes last. Without one no search is offered. */
  readonly search?: string | undefined
  /** Never guess at a name: behind a proxy that would hide an intranet host. */
  readonly proxy?: boolean | undefined
  /** How many matches to take from history. Default: 5. */
  readonly historyLimit?: number | undefined
}

/** A Windows path, whose drive letter is no host. */
const DRIVE = /^[a-z]:[/\\]/i
/** In any word: a password and its `@`. */
const PASSWORD = /(?<!\S)[^\s/:]*:\S*@/

type Offer = readonly [url: string, reason: Reason]

function* guessedHosts({ kind, host, bare }: TypedAddress, options: ExpandOptions): Generator<string> {
  const prefixes = (options.prefixes ?? ['www.']).map((prefix) => prefix.replace(/([^.])$/, '$1.'))
  if (bare) for (const prefix of prefixes) yield prefix + host
  if (kind !== 'label') return
  for (const suffix of options.suffixes ?? ['.com', '.org', '.net']) {
    const name = host + suffix.replace(/^(?=[^.])/, '.')
    if (!host.includes('.')) for (const prefix of prefixes) yield prefix + name
    yield name
  }
}

function* addresses(address: TypedAddress, options: ExpandOptions): Generator<Offer> {
  const { kind, host, port, credentials, rest } = address
  const at = (name: string): string => `${kind === 'local' ? 'http' : 'https'}://${credentials}${name}${port}${rest}`
  // A password must not go to a host that nobody named.
  const guesses = options.proxy || credentials !== '' ? [] : [...guessedHosts(address, options)]
  const guessed = guesses.map((name): Offer => [at(name), 'host-guessed'])
  // With a port or a path the text is plainly an address; without, `node.js` is a phrase.
  if (kind === 'unlisted' && !options.proxy && port + rest + credentials === '') return
  yield* kind === 'label'
    ? [...guessed, [at(host), 'scheme-added'] as const]
    : [[at(host), 'scheme-added'] as const, ...guessed]
}

function* offers(text: string, options: ExpandOptions): Generator<Offer> {
  for (const { url } of options.history?.complete(text, options.historyLimit ?? 5) ?? []) yield [url, 'history']
  const mended = mendScheme(text)
  if (mended !== undefined) yield [mended, 'scheme-mended']
  if (mended !== undefined || hasScheme(text)) {
    if (mended === undefined) yield [text, 'as-typed']
    return
  }
  const address = isUnsafe(text) || DRIVE.test(text) ? undefined : readAddress(text)
  if (/^[^\s:/@]+@[^\s:/@]+$/.test(text) && address?.kind === 'domain') yield [`mailto:${text}`, 'scheme-added']
  if (address !== undefined) yield* addresses(address, options)
  // Nor must a password go to a search engine.
  if (options.search !== undefined && !PASSWORD.test(text)) {
    const template = options.search.includes('%s') ? options.search : `${options.search}%s`
    yield [template.split('%s').join(encode(text, 'queryValue')), 'search']
  }
}

/**
 * What somebody may have meant by the text typed into an address bar, best first (RFC 3986 §4.5). Nothing is looked
 * up on the network, and `javascript:` and `data:` are never offered.
 *
 * @example expand('naver')[0] // { url: 'https://www.naver.com/', reason: 'host-guessed' }
 */
export function expand(typed: string, options: ExpandOptions = {}): Candidate[] {
  const text = typed.trim()
  const candidates = new Map<string, Candidate>()
  for (const [offered, reason] of text === '' ? [] : offers(text, options)) {
    const url = tryParse(offered)?.href
    if (url !== undefined && !isUnsafe(url) && !candidates.has(url)) candidates.set(url, { url, reason })
  }
  return [...candidates.values()]
}
