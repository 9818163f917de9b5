import { toUnicode } from '#tables'
import { UriError } from '../syntax/error.js'
import { percentDecode } from '../syntax/percent.js'
import { parse, tryParse, type Url } from '../whatwg/index.js'
import { PrefixIndex, type Slot } from './prefix-index.js'
import { isUnsafe } from './scheme.js'

const FORMAT = 'basepoint-history'
const VERSION = 1
const HALF_LIFE_MS = 30 * 24 * 60 * 60 * 1000

export interface HistoryOptions {
  /** The clock, in milliseconds since 1970. Default: `Date.now`. */
  readonly now?: () => number
}

export interface HistoryEntry {
  readonly url: string
  readonly visits: number
  /** In milliseconds since 1970. */
  readonly lastVisit: number
  /** What its visits were worth at the last of them. A visit counts 1, and half as much for every 30 days since. */
  readonly weight: number
}

export interface SavedHistory {
  readonly format: typeof FORMAT
  readonly version: number
  readonly entries: readonly HistoryEntry[]
}

interface Held {
  entry: HistoryEntry
  readonly slots: Slot<Held>[]
}

/** All weights decay alike, so their order never changes with the time: this is the logarithm at one fixed moment. */
const rankOf = ({ weight, lastVisit }: HistoryEntry): number => Math.log2(weight) + lastVisit / HALF_LIFE_MS

function withoutCredentials({ href, protocol, username, password }: Url): string {
  return username + password === '' ? href : `${protocol}//${href.slice(href.indexOf('@') + 1)}`
}

/** What is left to match once the scheme and `www.` are passed. */
const keyOf = (text: string): string => text.toLowerCase().replace(/^(?:[a-z][a-z\d+-]*:\/\/)?(?:www\.)?/, '')

/** A URL is found as it is stored, and as a person reads it. */
function keysOf(url: string): string[] {
  const key = keyOf(url)
  if (!key.includes('%') && !key.includes('xn--')) return [key]
  const readable = percentDecode(key.replace(/^[^/:]*xn--[^/:]*/, (host) => toUnicode(host).domain))
  return [...new Set([key, readable.normalize('NFC').toLowerCase()])]
}

function isEntry(entry: Partial<HistoryEntry> | null): entry is HistoryEntry {
  const { url, visits, lastVisit, weight } = entry ?? {}
  return (
    typeof url === 'string' &&
    tryParse(url) !== undefined &&
    [visits, lastVisit, weight].every(Number.isFinite) &&
    (weight as number) > 0
  )
}

/** The URLs that somebody has visited, to complete what they type. Credentials are never stored. */
export class History {
  readonly #now: () => number
  readonly #held = new Map<string, Held>()
  readonly #index = new PrefixIndex<Held>()

  constructor({ now = Date.now }: HistoryOptions = {}) {
    this.#now = now
  }

  /**
   * Reads what {@link toJSON} gave, or its text.
   *
   * @throws {UriError} if it is malformed, or from a later format version.
   */
  static fromJSON(saved: unknown, options?: HistoryOptions): History {
    const refuse = (reason: string): UriError =>
      new UriError({ code: 'invalid-argument', reason, index: 0, section: 'docs/address.md' }, '')
    const { format, version, entries } = (typeof saved === 'string' ? JSON.parse(saved.trim()) : saved) ?? {}
    if (format !== FORMAT || !Number.isInteger(version))
      throw refuse('this is not a saved history; pass what toJSON gave')
    if (version !== VERSION)
      throw refuse(`this history has format version ${version}, and this release reads ${VERSION}; upgrade basepoint`)
    if (!Array.isArray(entries)) throw refuse('this history has no list of entries; pass what toJSON gave')
    const history = new History(options)
    for (const [index, entry] of entries.entries()) {
      if (!isEntry(entry)) throw refuse(`entry ${index + 1} is malformed; it needs a url, visits, lastVisit and weight`)
      history.#record(entry)
    }
    return history
  }

  get size(): number {
    return this.#held.size
  }

  /**
   * Records a visit, by default now. A `javascript:` or `data:` URL is not recorded.
   *
   * @throws {UriError} if `url` is not an absolute URL.
   */
  add(url: string, time: number = this.#now()): void {
    // A visit from the future would stay on top until then.
    const now = this.#now()
    this.#record({ url, visits: 1, lastVisit: Number.isFinite(time) ? Math.min(time, now) : now, weight: 1 })
  }

  /** Forgets a URL. Returns whether it was there. */
  remove(url: string): boolean {
    const parsed = tryParse(url)
    const href = parsed === undefined ? url : withoutCredentials(parsed)
    for (const slot of this.#held.get(href)?.slots ?? []) this.#index.remove(slot)
    return this.#held.delete(href)
  }

  /**
   * The entries that start as `typed` does, past the scheme and `www.`, best first.
   *
   * @example history.complete('example.com/ti')[0]?.url // 'https://www.example.com/tickets'
   */
  complete(typed: string, limit = 10): HistoryEntry[] {
    const prefix = keyOf(typed.trim().normalize('NFC'))
    const prefixes = new Set([prefix])
    // A whole host has one spelling, whichever way it was typed.
    const url = /[/\\].*[^\0-\x7f]|[^\0-\x7f].*[/\\]/.test(prefix.slice(0, 2048))
      ? tryParse(`http://${prefix}`)
      : undefined
    if (url !== undefined) prefixes.add(keyOf(url.href))
    // An entry can match by both of its keys.
    const slots = [...prefixes].flatMap((start) => this.#index.search(start, 2 * limit))
    slots.sort((a, b) => b.rank - a.rank || (a.key < b.key ? -1 : 1))
    return [...new Set(slots.map(({ item }) => item.entry))].slice(0, limit)
  }

  toJSON(): SavedHistory {
    return { format: FORMAT, version: VERSION, entries: Array.from(this.#held.values(), ({ entry }) => entry) }
  }

  #record(visit: HistoryEntry): void {
    const url = withoutCredentials(parse(visit.url))
    if (isUnsafe(url)) return
    const held = this.#held.get(url)
    const earlier = held?.entry ?? { visits: 0, lastVisit: visit.lastVisit, weight: 0 }
    const lastVisit = Math.max(earlier.lastVisit, visit.lastVisit)
    const decayed = (entry: typeof earlier): number =>
      entry.weight * 2 ** ((entry.lastVisit - lastVisit) / HALF_LIFE_MS)
    const entry = { url, visits: earlier.visits + visit.visits, lastVisit, weight: decayed(earlier) + decayed(visit) }
    if (held === undefined) {
      const added: Held = { entry, slots: [] }
      for (const key of keysOf(url)) added.slots.push(this.#index.add(key, added, rankOf(entry)))
      this.#held.set(url, added)
    } else {
      held.entry = entry
      for (const slot of held.slots) this.#index.update(slot, rankOf(entry))
    }
  }
}
