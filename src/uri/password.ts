/** Up to the authority. Browsers also take backslashes, and any number of them after a special scheme. */
const BEFORE_AUTHORITY = /^[\0- ]*(?:(?:https?|ftp|wss?):|(?:[a-z][a-z\d+.:-]*:)?[/\\]{2})[/\\]*/i
/** A host with no port, or one of digits. */
const HOST_AND_PORT = /^(?:\[[^\]]*\]|[^:]*)(?::\d*)?\s*$/

/** Replaces whatever any dialect would take for the userinfo, even in an invalid reference. */
export function replaceUserinfo(reference: string, replace: (userinfo: string) => string): string {
  if (!reference.includes('@')) return reference
  // Browsers drop these wherever they stand.
  const text = reference.replace(/[\t\n\r]/g, '')
  const start = BEFORE_AUTHORITY.exec(text)?.[0].length
  if (start === undefined) return reference
  const rest = text.slice(start)
  const authority = rest.split(/[/?#]/, 1)[0] as string
  // A port that is no number is most likely a password cut short by an unescaped `/`, `?` or `#`.
  const isWhole = HOST_AND_PORT.test(authority.slice(authority.lastIndexOf('@') + 1))
  const length = (isWhole ? authority : rest).lastIndexOf('@')
  if (length <= 0) return reference
  const userinfo = rest.slice(0, length)
  const replaced = replace(userinfo)
  return replaced === userinfo ? reference : text.slice(0, start) + replaced + rest.slice(length)
}

/**
 * Puts `mask` in place of a reference's password, which RFC 3986 §3.2.1 says not to show. The reference need not be
 * valid: whatever any dialect would take for a password goes.
 */
export function maskPassword(reference: string, mask = '***'): string {
  return replaceUserinfo(reference, (userinfo) => {
    const start = userinfo.indexOf(':') + 1
    return start > 0 && start < userinfo.length ? userinfo.slice(0, start) + mask : userinfo
  })
}

/** A URL can carry another, as in `?next=` or after `/web/2020/`. SIP has a password with no `//` (RFC 3261 §19.1.1). */
const INNER_PASSWORD = /((?:\/\/|^sips?:)[^/?#:]*:)[^/?#]+@/gi
/** One character of an authority that has been percent-encoded as a query's value. */
const ENCODED = '(?:(?!%2F|%3F|%23)[^/?#&])'
const ENCODED_PASSWORD = /* @__PURE__ */ new RegExp(`(%2F%2F(?:(?!%3A)${ENCODED}){0,999}%3A)${ENCODED}{1,999}%40`, 'gi')

/** As {@link maskPassword}, and for the URLs that it carries too. Manifests hold its output, so it must not change. */
export function withoutPasswords(url: string): string {
  const masked = url.includes('@') ? maskPassword(url).replace(INNER_PASSWORD, '$1***@') : url
  return masked.includes('%40') ? masked.replace(ENCODED_PASSWORD, '$1***%40') : masked
}
