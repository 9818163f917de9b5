import { type AttributeList, attributeLists } from './attributes.js'
import type { Flavor } from './flavors.js'
import type { Heading } from './headings.js'
import type { Span } from './inline.js'

export type { Slugs } from './flavors.js'

/** Stands among a page's anchors when it includes another file, whose anchors are not known. */
export const INCLUDED_ANCHORS = '{included anchors}'

/** Reads inline Markdown with one document's link and footnote definitions. */
export interface InlineParser {
  spans(source: string): Span[]
  text(source: string): string
}

/** Hands out ids, numbering those that are taken: `a-1` for `a`, or in Python-Markdown `a_1`, and `a_2` for `a_1`. */
class UniqueIds {
  readonly taken: Set<string>
  readonly #python: boolean
  /** For a numbered id that is taken, a later number to try, so that many repeats take linear time. */
  readonly #skips = new Map<string, number>()

  constructor(python: boolean, reserved: readonly string[]) {
    this.#python = python
    this.taken = new Set(python ? ['', ...reserved] : [])
  }

  claim(slug: string): string {
    const id = this.taken.has(slug) ? this.#numbered(slug) : slug
    this.taken.add(id)
    return id
  }

  #numbered(slug: string): string {
    const suffix = this.#python ? /_(\d{1,15})$/.exec(slug) : null
    const stem = slug.slice(0, suffix?.index) + (this.#python ? '_' : '-')
    const passed: string[] = []
    let number = Number(suffix?.[1] ?? 0) + 1
    while (this.taken.has(stem + number)) {
      passed.push(stem + number)
      number = this.#skips.get(stem + number) ?? number + 1
    }
    for (const id of passed) this.#skips.set(id, number)
    return stem + number
  }
}

/** Rewrites what lies between some stretches of `source`, which are kept as they are or dropped. */
export function between(
  source: string,
  stretches: readonly (Span | AttributeList)[],
  rewrite: (gap: string) => string,
  keep: boolean,
): string {
  let result = ''
  let done = 0
  for (const { start, end } of stretches) {
    result += rewrite(source.slice(done, start)) + (keep ? source.slice(start, end) : '')
    done = end
  }
  return result + rewrite(source.slice(done))
}

/** A heading's attribute lists, and the id that the last of them gives to the heading itself. */
function headingAttributes(source: string, flavor: Flavor, parser: InlineParser): [AttributeList[], string?] {
  if (flavor.attributes === undefined || !source.includes('{')) return [[]]
  const lists = attributeLists(source, parser.spans(source))
  const last = lists.at(-1)
  if (last?.end !== source.length) return [flavor.attributes === 'heading' ? [] : lists]
  if (flavor.attributes === 'heading') return [[last], last.id]
  const before = source.charAt(last.start - 1)
  if (/[\])*_`]/.test(before)) return [lists]
  return flavor.attributes === 'spaced' && before !== ' ' ? [lists.slice(0, -1)] : [lists, last.id]
}

/** The ids in a document's headings. `elsewhere` are those that attribute lists give to its other elements. */
export function headingIds(
  headings: readonly Heading[],
  elsewhere: readonly string[],
  flavor: Flavor,
  parser: InlineParser,
): Set<string> {
  const attributes = headings.map(({ source }) => headingAttributes(source, flavor, parser))
  const explicit = attributes.flatMap(([lists]) => lists.flatMap(({ id }) => id ?? []))
  const ids = new Set(explicit)
  for (const { slug, prose, keepsBraces } of flavor.readings) {
    const unique = new UniqueIds(flavor.python === true, [...explicit, ...elsewhere])
    for (const [index, { source, text }] of headings.entries()) {
      const [lists = [], id] = attributes[index] ?? []
      if (id !== undefined) {
        // mdBook numbers only the ids that it makes itself.
        if (flavor.attributes !== 'heading') unique.taken.add(id)
        continue
      }
      const removed = keepsBraces ? lists.filter((list) => list.id !== undefined) : lists
      let seen = between(source, removed, String, false)
      if (prose !== undefined && prose(seen) !== seen) seen = between(seen, parser.spans(seen), prose, true)
      ids.add(unique.claim(slug(seen === source ? text : parser.text(seen))))
    }
  }
  ids.delete('')
  return ids
}
