import { type Layer, type Quoting, verbatim } from '../layer.js'
import { matchEnd } from './text.js'

const URI_AUTOLINK = /<[a-z][a-z\d+.-]{1,31}:[!-;=?-~\x80-\uffff]*>/iy
const DNS_LABEL = '[a-z\\d](?:[a-z\\d-]{0,61}[a-z\\d])?'
const EMAIL_AUTOLINK = new RegExp(`<[\\w.!#$%&'*+/=?^\`{|}~-]+@${DNS_LABEL}(?:\\.${DNS_LABEL}){0,126}>`, 'iy')

/** Where a bare URL or e-mail address may start. */
export const LITERAL_START = /(?<![\w+./-])[\w+.-]+@|(?<![^ \t\r\n(*_[\]~])www\.|(?<![a-z])https?:\/\//i
const EMAIL = /(?<![\w+./-])[\w+.-]+@[\w-]*(?:\.[a-z\d][\w-]*){1,126}(?<=[a-z])(?![\w-]|\.[a-z\d])/iy
const WWW = /(?<![^ \t\r\n(*_[\]~])www\.(?!$)/iy
/** A domain can hold emoji, which are symbols beyond the Basic Multilingual Plane. */
const PROTOCOL = /[Hh][Tt][Tt][Pp][Ss]?:\/\/(?=[^\s\p{Cc}\p{P}\p{S}]|[^\0-\uffff])/uy
const DOMAIN_STOP = /(?=[\s\p{P}\p{S}])[^_.\-\u{10000}-\u{10ffff}]|$/gu
const PATH_STOP = /[\s<()!"&'*,.:;?\]_~]|$/g
const TRAILING = /[!"')*,.:;?_~]+|&[a-z]+;|\](?![([])/iy
const AFTER_TRAIL = /[\s<\]]|$/y

/** The text from `start` to `end`, after a `scheme` that is implied and so takes no room in the parent. */
function withScheme(content: Layer, start: number, end: number, scheme: string, quoting: Quoting): Layer {
  const layer = verbatim(content, start, scheme + content.text.slice(start, end), quoting)
  return scheme === '' ? layer : { ...layer, shifts: [...scheme].flatMap((_, index) => [index + 1, start]) }
}

/** Reads `<https://…>` or `<name@host>` (CommonMark §6.5). */
export function readAutolink(content: Layer, open: number): Layer | undefined {
  const uri = matchEnd(URI_AUTOLINK, content.text, open)
  const end = uri === -1 ? matchEnd(EMAIL_AUTOLINK, content.text, open) : uri
  if (end === -1) return undefined
  return withScheme(content, open + 1, end - 1, uri === -1 ? 'mailto:' : '', 'markdown-autolink')
}

/** Where the punctuation from `start` ends that is left out of a URL if nothing of the URL follows it. */
function trailEnd(text: string, start: number): number {
  let end = start
  for (let next = start; next !== -1; next = matchEnd(TRAILING, text, next)) end = next
  return end
}

/** Where a bare URL ends: before trailing punctuation, but after parentheses that it opened itself. */
function urlEnd(text: string, start: number): number {
  let open = 0
  let trail = -1
  for (let index = start; ; index++) {
    PATH_STOP.lastIndex = index
    index = (PATH_STOP.exec(text) as RegExpExecArray).index
    if (text[index] === '(') open++
    else if (text[index] === ')' && open > 0) open--
    else {
      if (index > trail) {
        trail = trailEnd(text, index)
        if (matchEnd(AFTER_TRAIL, text, trail) !== -1) return index
      }
      if (text[index] === ')') open--
    }
  }
}

/** Where the domain at `start` has an underscore in its last two labels, which makes it none; or -1. */
function forbiddenUnderscore(text: string, start: number): number {
  DOMAIN_STOP.lastIndex = start
  const end = (DOMAIN_STOP.exec(text) as RegExpExecArray).index
  let last = end
  while (text[last - 1] === '.' || text[last - 1] === '_') last--
  const isTrail = last < end && matchEnd(AFTER_TRAIL, text, trailEnd(text, last)) !== -1
  const domain = text.slice(start, isTrail ? last : end)
  const underscore = domain.lastIndexOf('_')
  return underscore > domain.lastIndexOf('.', domain.lastIndexOf('.') - 1) ? start + underscore : -1
}

/** An underscore that spoils one domain spoils every later one that holds it, so no run need be read twice. */
export interface Spoiler {
  underscore: number
}

/** Reads a bare URL or e-mail address where `LITERAL_START` matched (GFM §6.9). `last` is kept for one text. */
export function readLiteral(content: Layer, start: number, last: Spoiler = { underscore: -1 }): Layer | undefined {
  const { text } = content
  const email = matchEnd(EMAIL, text, start)
  if (email !== -1) return withScheme(content, start, email, 'mailto:', 'markdown-literal')
  const isWww = matchEnd(WWW, text, start) !== -1
  const domain = isWww ? start : matchEnd(PROTOCOL, text, start)
  if (domain === -1 || domain <= last.underscore) return undefined
  last.underscore = forbiddenUnderscore(text, domain)
  if (last.underscore !== -1) return undefined
  return withScheme(content, start, urlEnd(text, domain), isWww ? 'http://' : '', 'markdown-literal')
}
