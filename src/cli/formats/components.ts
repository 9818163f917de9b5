import { split, splitAuthority } from '../../uri/components.js'
import type { Uri } from '../../uri/parse.js'
import type { Url } from '../../whatwg/url.js'
import { type Paint, shown } from './style.js'

/** Beyond this a terminal would wrap the picture, so the components are only listed. */
const MAX_WIDTH = 100
const LABEL_WIDTH = 10

/** A reference with each component repeated under its own place, and named. */
export function componentPicture(reference: string, paint: Paint): string {
  const text = shown(reference)
  const { scheme, authority, path, query, fragment } = split(text)
  const { userinfo, host, port } = authority === undefined ? {} : splitAuthority(authority)
  const [, user, password] = userinfo === undefined ? [] : (/^([^:]*)(?::(.*))?$/.exec(userinfo) as RegExpExecArray)
  const components = [
    ['scheme', '', scheme, ':'],
    ['', authority === undefined ? '' : '//', '', ''],
    ['user', '', user, ''],
    ['password', ':', password, ''],
    ['host', userinfo === undefined ? '' : '@', host, ''],
    ['port', ':', port, ''],
    ['path', '', path, ''],
    ['query', '?', query, ''],
    ['fragment', '#', fragment, ''],
  ] as const

  const lines = [' '.repeat(LABEL_WIDTH) + paint('bold', text)]
  let column = 0
  for (const [name, before, value, after] of components) {
    if (value === undefined) continue
    column += before.length
    const indent = LABEL_WIDTH + (text.length > MAX_WIDTH ? 0 : column)
    if (name !== '') lines.push(name.padEnd(indent) + (value === '' ? paint('dim', '(empty)') : paint('cyan', value)))
    column += [...value].length + after.length
  }
  return lines.join('\n')
}

/** No character of a valid reference needs an escape in JSON. */
const orNull = (component: string | undefined): string => (component === undefined ? 'null' : `"${component}"`)

export function componentsAsJson(parsed: Uri | Url): string {
  if ('href' in parsed) {
    const { href, origin, protocol, username, password, host, hostname, port, pathname, search, hash } = parsed
    return JSON.stringify({ href, origin, protocol, username, password, host, hostname, port, pathname, search, hash })
  }
  // Written out, which is far faster than stringifying an object.
  const { scheme, userinfo, user, password, host, port, path, query, fragment } = parsed
  return `{"scheme":${orNull(scheme)},"userinfo":${orNull(userinfo)},"user":${orNull(user)},"password":${orNull(password)},"host":${orNull(host)},"port":${orNull(port)},"path":"${path}","query":${orNull(query)},"fragment":${orNull(fragment)}}`
}
