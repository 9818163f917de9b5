import { recompose, split } from '../uri/components.js'
import { normalizeName } from '../uri/urn-name.js'
import { assignedName } from './normalize.js'
import { parseUrn, type Urn } from './parse.js'

/**
 * Where names are now. A key is a whole URN, or the start of one followed by `*`. In the locations of such a prefix
 * rule `*` stands for the rest of the name; a location with no `*` has the rest appended.
 */
export type Catalog = Readonly<Record<string, string | readonly string[]>>

/** Both namespaces ignore case in their fixed parts (RFC 2648 §2; the DOI URN registration). */
const BUILT_IN: readonly (readonly [name: RegExp, location: string])[] = [
  [/^urn:ietf:rfc:0*(\d+)$/i, 'https://www.rfc-editor.org/rfc/rfc$1'],
  [/^urn:doi:(10\.[\d.]+)[/:](.+)$/, 'https://doi.org/$1/$2'],
]

/** The q-component is the location's query and the f-component its fragment (RFC 8141 §2.3.2, §2.3.3). */
function withComponents(location: string, { q, f }: Urn): string {
  const components = split(location)
  const query = components.query && q ? `${components.query}&${q}` : (q ?? components.query)
  return recompose({ ...components, query, fragment: f ?? components.fragment })
}

/**
 * The present locations of a name: from exact rules, then from prefix rules with the longest prefix first, then from
 * the built-in rules for `urn:ietf:rfc:` and `urn:doi:`. Empty if no rule knows it.
 *
 * @example locate('urn:ex:a:1', { 'urn:ex:a:*': 'https://example.com/*.pdf' }) // ['https://example.com/1.pdf']
 */
export function locate(text: string, catalog: Catalog = {}): string[] {
  const urn = parseUrn(text)
  const name = assignedName(urn)
  const matches: { length: number; locations: string[] }[] = []
  for (const [key, value] of Object.entries(catalog)) {
    const rule = normalizeName(key)
    const locations = [value].flat()
    if (rule === name) matches.push({ length: name.length + 1, locations })
    else if (rule.endsWith('*') && name.startsWith(rule.slice(0, -1))) {
      const rest = name.slice(rule.length - 1)
      const filled = locations.map((place) => (place.includes('*') ? place.split('*').join(rest) : place + rest))
      matches.push({ length: rule.length - 1, locations: filled })
    }
  }
  const known = matches.sort((a, b) => b.length - a.length).flatMap(({ locations }) => locations)
  for (const [pattern, location] of BUILT_IN) if (pattern.test(name)) known.push(name.replace(pattern, location))
  return [...new Set(known.map((location) => withComponents(location, urn)))]
}
