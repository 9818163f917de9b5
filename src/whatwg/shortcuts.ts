// Recognises input that the parser would copy unchanged, or declines. The rules themselves are in parser.ts.
import { FRAGMENT_SET, outside, PATH_SET, SPECIAL_QUERY_SET } from './encode.js'
import { DOTTED_DECIMAL } from './ip.js'
import { DOTS, isDriveLetter } from './path.js'
import type { UrlRecord } from './record.js'
import { isSpecial, readScheme } from './scheme.js'

/** Each repetition of a group takes room on the expression's stack, so longer input is declined. */
const LONGEST = 8192

const HOST = `(?:(?:[a-z\\d_-]+\\.)*[a-z][a-z\\d_-]*|${DOTTED_DECIMAL})`
const PORT = '(?::(?!80/|443/)(?:[1-9]\\d{0,3}|[1-5]\\d{4}))?'
const NOT_DOTS = `(?!${DOTS}(?:[/?#]|$))`
const SEGMENT = `/${NOT_DOTS}${outside(PATH_SET, '/\\')}*`
const TAIL = `(?:\\?${outside(SPECIAL_QUERY_SET)}*)?(?:#${outside(FRAGMENT_SET)}*)?$`

const SERIALIZED = new RegExp(`^(?:https?://${HOST}${PORT}|file://(?!/.\\|))(?:${SEGMENT})+${TAIL}`)
/** A first segment with no ":" or "|" is neither a scheme nor a drive letter. */
const RELATIVE = new RegExp(`${NOT_DOTS}${outside(PATH_SET, '/\\:|')}*(?:${SEGMENT})*${TAIL}`, 'y')

/** Whether `input` is an http, https or file URL that is its own serialization. */
export function isSerialized(input: string): boolean {
  return input.length <= LONGEST && SERIALIZED.test(input)
}

/** A base, with the prefixes that references commonly keep. */
export interface Base {
  readonly url: UrlRecord
  /** Up to the path's last slash. Undefined if references to this base need the full parser. */
  readonly directory: string | undefined
  readonly withoutFragment: string
}

/** The index just after the last slash before `end`. */
function afterSlash(href: string, end: number): number {
  while (href.charCodeAt(end - 1) !== 0x2f) end--
  return end
}

export function toBase(url: UrlRecord): Base {
  const { href } = url
  const scheme = readScheme(href)
  const plain = scheme === 'file' ? !isDriveLetter(href.slice(0, url.pathEnd), url.authorityEnd + 1) : isSpecial(scheme)
  const directory = plain ? href.slice(0, afterSlash(href, url.pathEnd)) : undefined
  return { url, directory, withoutFragment: href.slice(0, url.queryEnd) }
}

/** Resolves a reference that, after any leading `./`, `../` or `/`, only has to be appended to a part of the base. */
export function resolvePlain(reference: string, { url, directory, withoutFragment }: Base): string | undefined {
  if (reference === '') return directory && withoutFragment
  if (directory === undefined || reference.length > LONGEST) return undefined
  const first = reference.charCodeAt(0)
  let prefix = directory
  let start = 0
  if (first === 0x23) prefix = withoutFragment
  else if (first === 0x3f) prefix = url.href.slice(0, url.pathEnd)
  else if (first === 0x2f) {
    if (reference[1] === '/') return undefined
    prefix = url.href.slice(0, url.authorityEnd + 1)
    start = 1
  } else if (first === 0x2e) {
    let end = directory.length
    if (reference[1] === '/') start = 2
    for (; reference[start] === '.' && reference[start + 1] === '.' && reference[start + 2] === '/'; start += 3) {
      if (end > url.authorityEnd + 1) end = afterSlash(url.href, end - 1)
    }
    prefix = url.href.slice(0, end)
  } else if (reference.length > 5 && (reference[5] === ':' || reference[4] === ':')) {
    return isSerialized(reference) ? reference : undefined
  }
  RELATIVE.lastIndex = start
  return RELATIVE.test(reference) ? prefix + reference.slice(start) : undefined
}
