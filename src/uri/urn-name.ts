// What `normalize` and basepoint/urn both need of RFC 8141.

/** The source of a case-insensitive expression for a namespace identifier (§2). */
export const NID = '[a-z\\d][a-z\\d-]{0,30}[a-z\\d]'

const SCHEME_AND_NID = /^[^:]*:[^:]*/
const LOWER_CASE_ESCAPE = /%(?:[a-f][\dA-Fa-f]|[\dA-F][a-f])/g

/** The case rules of §3.1, for a whole name or the start of one. No escape is ever decoded. */
export function normalizeName(name: string): string {
  const start = SCHEME_AND_NID.exec(name)?.[0] ?? ''
  return (start.toLowerCase() + name.slice(start.length)).replace(LOWER_CASE_ESCAPE, (found) => found.toUpperCase())
}
