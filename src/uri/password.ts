/** Up to the colon after the user name. Browsers also take backslashes, and any number of them after a special scheme. */
const BEFORE_PASSWORD = /^[\0- ]*(?:(?:https?|ftp|wss?):|(?:[a-z][a-z\d+.-]*:)?[/\\]{2})[/\\]*[^/?#:]*:/i

/**
 * Puts `mask` in place of a reference's password, which RFC 3986 §3.2.1 says not to show. The reference need not be
 * valid: whatever any dialect would take for a password goes.
 */
export function maskPassword(reference: string, mask = '***'): string {
  if (!reference.includes('@')) return reference
  // Browsers drop these wherever they stand.
  const text = reference.replace(/[\t\n\r]/g, '')
  const start = BEFORE_PASSWORD.exec(text)?.[0].length
  if (start === undefined) return reference
  const length = (text.slice(start).split(/[/?#]/, 1)[0] as string).lastIndexOf('@')
  return length > 0 ? text.slice(0, start) + mask + text.slice(start + length) : reference
}
