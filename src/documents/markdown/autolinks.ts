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
/** Bounded by the longest name in the DNS, so that failed attempts cost little. */
const DOMAIN = /(?:[\w.-]|[^\s\p{P}\p{S}]|[^\0-\uffff]){0,255}/uy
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

/** Where a bare URL ends: before trailing punctuation, but after parentheses that it opened itself. */
function urlEnd(text: string, start: number): number {
  let open = 0
  let trailEnd = -1
  for (let index = start; ; index++) {
    PATH_STOP.lastIndex = index
    index = (PATH_STOP.exec(text) as RegExpExecArray).index
    if (text[index] === '(') open++
    else if (text[index] === ')' && open > 0) open--
    else {
      if (index > trailEnd) {
        for (let next = index; next !== -1; next = matchEnd(TRAILING, text, next)) trailEnd = next
        if (matchEnd(AFTER_TRAIL, text, trailEnd) !== -1) return index
      }
      if (text[index] === ')') open--
    }
  }
}

/** Whether a domain starts at `start`: one with no underscore in its last two labels. */
function hasDomain(text: string, start: number): boolean {
  const end = matchEnd(DOMAIN, text, start)
  const written = text.slice(start, end)
  if (!written.includes('_')) return true
  let last = end
  while (text[last - 1] === '.' || text[last - 1] === '_') last--
  const domain = last < end && urlEnd(text.slice(last, end + 255), 0) === 0 ? text.slice(start, last) : written
  return !domain.includes('_', domain.lastIndexOf('.', domain.lastIndexOf('.') - 1))
}

/** Reads a bare URL or e-mail address where `LITERAL_START` matched (GFM §6.9). */
export function readLiteral(content: Layer, start: number): Layer | undefined {
  const { text } = content
  const email = matchEnd(EMAIL, text, start)
  if (email !== -1) return withScheme(content, start, email, 'mailto:', 'markdown-literal')
  const isWww = matchEnd(WWW, text, start) !== -1
  const domain = isWww ? start : matchEnd(PROTOCOL, text, start)
  if (domain === -1 || !hasDomain(text, domain)) return undefined
  return withScheme(content, start, urlEnd(text, domain), isWww ? 'http://' : '', 'markdown-literal')
}
