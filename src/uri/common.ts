// Patterns for the fast paths. They match only valid, everyday syntax; grammar.ts judges whatever they decline.
// `wide` is what a pattern allows beyond ASCII: nothing for a URI, and BASIC_UCSCHAR for an IRI.
import { BASIC_UCSCHAR, HEXDIG, QUERY, REG_NAME, SCHEME_TAIL, USERINFO } from '../syntax/characters.js'
import { IP_LITERAL } from '../syntax/ip.js'

/** A run of `characters` and escapes. It stops after 256 escapes, because V8 stacks each turn of a group. */
export function runOf(characters: string, wide = BASIC_UCSCHAR): string {
  return `[${characters}${wide}]*(?:%[${HEXDIG}]{2}[${characters}${wide}]*){0,256}`
}

/** With its `//`. Few have a userinfo, so that is tried last. */
export function commonAuthority(wide = BASIC_UCSCHAR): string {
  return `//(?:${runOf(USERINFO, wide)}@)??(?:${runOf(REG_NAME, wide)}|${IP_LITERAL})(?::\\d*)?(?![^/?#])`
}

export const COMMON_SCHEME = `[A-Za-z][${SCHEME_TAIL}]*:`
export const COMMON_QUERY = /* @__PURE__ */ runOf(QUERY)
/** All that follows an IRI's path. */
export const COMMON_TAIL = `(?:\\?${COMMON_QUERY})?(?:#${COMMON_QUERY})?$`
