import { type Components, recompose, split } from '../uri/components.js'
import { encodeOnce, escapeStrayPercents } from '../uri/encode.js'
import { joinComponents } from '../uri/join.js'
import { normalizeReference } from '../uri/normalize.js'

/**
 * Schemas hold references that are not URIs, such as `#/definitions/Map<a,b>`. ajv decodes a fragment before it
 * follows it, so that can be escaped; it looks the rest up by `$id` as written, so that cannot.
 */
function parse(text: string): Components {
  const components = split(escapeStrayPercents(text))
  const { fragment } = components
  return fragment ? { ...components, fragment: encodeOnce(fragment, 'fragment') } : components
}

/** What ajv compares to tell whether two references name one schema. */
function serialize(components: Partial<Components>): string {
  const { scheme, authority, path = '', query, fragment } = components
  return normalizeReference(recompose({ scheme, authority, path, query, fragment }), true)
}

/** The base comes first, as ajv has it, and may be relative or empty. */
function resolve(base: string, reference: string): string {
  return normalizeReference(recompose(joinComponents(parse(reference), parse(base))), false)
}

/**
 * The `uriResolver` option of ajv 8. Its functions work unbound.
 *
 * @example new Ajv({ uriResolver })
 */
export const uriResolver: { parse: typeof parse; serialize: typeof serialize; resolve: typeof resolve } = {
  parse,
  serialize,
  resolve,
}
