// Patterns for the fast paths. They match only valid, everyday ASCII syntax; grammar.ts judges whatever they decline.
import { HEXDIG, QUERY, REG_NAME, SCHEME_TAIL } from '../syntax/characters.js'

/** A run of `characters` and escapes. It stops after 64 escapes, because V8 stacks each turn of a group. */
export function runOf(characters: string): string {
  return `[${characters}]*(?:%[${HEXDIG}]{2}[${characters}]*){0,64}`
}

export const COMMON_SCHEME = `[A-Za-z][${SCHEME_TAIL}]*:`
/** No userinfo and no IP literal. */
export const COMMON_AUTHORITY = `//[${REG_NAME}]*(?::\\d*)?(?![^/?#])`
export const COMMON_QUERY = /* @__PURE__ */ runOf(QUERY)
/** All that follows a path. */
export const COMMON_TAIL = `(?:\\?${COMMON_QUERY})?(?:#${COMMON_QUERY})?$`
