// The specifications, transcribed with no thought for speed and nothing shared with src/.

const any = (...rules: string[]) => `(?:${rules.join('|')})`
const range = (from: number, to: number) => `[\\u{${from.toString(16)}}-\\u{${to.toString(16)}}]`

const HEXDIG = '[0-9A-Fa-f]'
const pctEncoded = `%${HEXDIG}${HEXDIG}`
const subDelims = "[!$&'()*+,;=]"
const asciiUnreserved = '[A-Za-z0-9._~\\-]'
const planes = Array.from({ length: 13 }, (_, index) => range((index + 1) << 16, ((index + 1) << 16) + 0xfffd))
const ucschar = any(
  range(0xa0, 0xd7ff),
  range(0xf900, 0xfdcf),
  range(0xfdf0, 0xffef),
  ...planes,
  range(0xe1000, 0xefffd),
)
const iprivate = any(range(0xe000, 0xf8ff), range(0xf0000, 0xffffd), range(0x100000, 0x10fffd))

const decOctet = any('[0-9]', '[1-9][0-9]', '1[0-9]{2}', '2[0-4][0-9]', '25[0-5]')
const IPv4address = `${decOctet}\\.${decOctet}\\.${decOctet}\\.${decOctet}`
const h16 = `${HEXDIG}{1,4}`
const ls32 = any(`${h16}:${h16}`, IPv4address)
const IPv6address = any(
  `(?:${h16}:){6}${ls32}`,
  `::(?:${h16}:){5}${ls32}`,
  `(?:${h16})?::(?:${h16}:){4}${ls32}`,
  `(?:(?:${h16}:){0,1}${h16})?::(?:${h16}:){3}${ls32}`,
  `(?:(?:${h16}:){0,2}${h16})?::(?:${h16}:){2}${ls32}`,
  `(?:(?:${h16}:){0,3}${h16})?::${h16}:${ls32}`,
  `(?:(?:${h16}:){0,4}${h16})?::${ls32}`,
  `(?:(?:${h16}:){0,5}${h16})?::${h16}`,
  `(?:(?:${h16}:){0,6}${h16})?::`,
)
const IPvFuture = `[vV]${HEXDIG}+\\.${any(asciiUnreserved, subDelims, ':')}+`

/** RFC 3986 Appendix A, or RFC 3987 §2.2. */
function grammar(iri: boolean) {
  const unreserved = iri ? any(asciiUnreserved, ucschar) : asciiUnreserved
  const pchar = any(unreserved, pctEncoded, subDelims, ':', '@')
  const userinfo = `${any(unreserved, pctEncoded, subDelims, ':')}*`
  const host = any(`\\[${any(IPv6address, IPvFuture)}\\]`, IPv4address, `${any(unreserved, pctEncoded, subDelims)}*`)
  const authority = `(?:(?<userinfo>${userinfo})@)?(?<host>${host})(?::(?<port>[0-9]*))?`
  const abempty = `(?:/${pchar}*)*`
  const absolute = `/(?:${pchar}+${abempty})?`
  const noscheme = `${any(unreserved, pctEncoded, subDelims, '@')}+${abempty}`
  const rootless = `${pchar}+${abempty}`
  const query = `${any(pchar, ...(iri ? [iprivate] : []), '/', '\\?')}*`
  const tail = `(?:\\?(?<query>${query}))?(?:#(?<fragment>${any(pchar, '/', '\\?')}*))?$`
  const part = (path: string) => any(`//${authority}(?<abempty>${abempty})`, `(?<path>${any(absolute, path, '')})`)
  return {
    uri: new RegExp(`^(?<scheme>[A-Za-z][A-Za-z0-9+.\\-]*):${part(rootless)}${tail}`, 'u'),
    relative: new RegExp(`^${part(noscheme)}${tail}`, 'u'),
  }
}

const GRAMMARS = { uri: grammar(false), iri: grammar(true) }

/** The components that the ABNF gives `text`, or undefined if it does not match. */
export function match(text: string, kind: 'uri' | 'iri') {
  const groups = (GRAMMARS[kind].uri.exec(text) ?? GRAMMARS[kind].relative.exec(text))?.groups
  if (groups === undefined) return undefined
  const { scheme, userinfo, host, port, abempty, path = abempty, query, fragment } = groups
  return { scheme, userinfo, host, port, path, query, fragment }
}

/** Appendix B. */
function parse(text: string) {
  const [, , scheme, , authority, path, , query, , fragment] =
    /^(([^:/?#]+):)?(\/\/([^/?#]*))?([^?#]*)(\?([^#]*))?(#(.*))?/s.exec(text)
  return { scheme, authority, path, query, fragment }
}

/** §5.2.4. */
function removeDotSegments(path: string) {
  let input = path
  let output = ''
  while (input !== '') {
    if (/^\.\.?\//.test(input)) input = input.replace(/^\.\.?\//, '')
    else if (/^\/\.(\/|$)/.test(input)) input = input.replace(/^\/\.(\/|$)/, '/')
    else if (/^\/\.\.(\/|$)/.test(input)) {
      input = input.replace(/^\/\.\.(\/|$)/, '/')
      output = output.replace(/\/?[^/]*$/, '')
    } else if (input === '.' || input === '..') input = ''
    else {
      const [segment] = /^\/?[^/]*/.exec(input)
      output += segment
      input = input.slice(segment.length)
    }
  }
  return output
}

/** §5.2.2, with §5.2.3 and §5.3. */
export function resolve(reference: string, base: string, strict = true) {
  const R = parse(reference)
  const Base = parse(base)
  const T: Record<string, string> = {}
  if (!strict && R.scheme?.toLowerCase() === Base.scheme.toLowerCase()) R.scheme = undefined
  if (R.scheme !== undefined) {
    T.scheme = R.scheme
    T.authority = R.authority
    T.path = removeDotSegments(R.path)
    T.query = R.query
  } else {
    if (R.authority !== undefined) {
      T.authority = R.authority
      T.path = removeDotSegments(R.path)
      T.query = R.query
    } else {
      if (R.path === '') {
        T.path = Base.path
        T.query = R.query !== undefined ? R.query : Base.query
      } else {
        if (R.path.startsWith('/')) T.path = R.path
        else if (Base.authority !== undefined && Base.path === '') T.path = `/${R.path}`
        else T.path = Base.path.replace(/[^/]*$/, '') + R.path
        T.path = removeDotSegments(T.path)
        T.query = R.query
      }
      T.authority = Base.authority
    }
    T.scheme = Base.scheme
  }
  T.fragment = R.fragment

  let result = `${T.scheme}:`
  if (T.authority !== undefined) result += `//${T.authority}`
  // The one departure: §3.3 forbids what §5.3 would write here.
  else if (T.path.startsWith('//')) result += '/.'
  result += T.path
  if (T.query !== undefined) result += `?${T.query}`
  if (T.fragment !== undefined) result += `#${T.fragment}`
  return result
}
