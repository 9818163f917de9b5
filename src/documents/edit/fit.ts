import { percentEncodeAfterEncoding } from '#tables'
import { percentEncode } from '../../syntax/percent.js'
import { type Layer, parentOffset, rootLayer } from '../layer.js'
import { readAutolink, readLiteral } from '../markdown/autolinks.js'
import type { Reference } from '../scan.js'
import { canEncode } from './encode.js'
import { limitsAround } from './escape.js'

/** XML has no way to write most of these, and HTML reads the numbers of the C1 controls as windows-1252. */
const CONTROL = /[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu
/** What a URL parser drops before it starts (URL Standard §4.4). */
const IGNORED = /^[\0- ]+|(?<![\0- ])[\0- ]+$|[\t\n\r]/g
const EVERY_CHARACTER = /./gsu
/** No delimiter, but white space at either end is lost. */
const TRIMMED = /^ /g
const QUERY = /^([^?#]*\?)([^#]+)/
const UP_TO_SPACE = /\S{0,255}/y

/** What a context that lacks the escapes for it would take for the end of the reference. */
function delimiters({ kind, value }: Reference): RegExp | undefined {
  switch (value.quoting) {
    case 'list-item':
      if (kind.endsWith('[archive]')) return /[ \f,]/g
      if (kind.endsWith('srcset]')) return /[ \f]|^,|,$/g
      return kind.startsWith('meta') && value.parent?.text[value.offset - 1] === "'" ? /[ \f']/g : /[ \f"]/g
    case 'markdown-bare':
      return / /g
    case 'markdown-autolink':
      return /[ <>`]/g
    case 'markdown-literal':
      return /[\s<>`{}[\]]|[!"'*,.:;_~]$|\)$(?<!\([^()]*\))/g
    case 'xml-text':
    case 'xml-cdata':
      return TRIMMED
    case 'none':
      if (kind === 'sitemap' || kind.startsWith('header[')) return /[\s<>"]/g
      return kind.startsWith('meta') ? /^['"]/g : TRIMMED
    default:
      return undefined
  }
}

/** `text` with what the reference's place cannot hold percent-encoded, which leads to the same resource. */
export function fitted(reference: Reference, text: string, encoding: string): string {
  const { value } = reference
  const [escapes, isBarred] = limitsAround(value, encoding)
  const unsafe = delimiters(reference)
  let fit = text.toWellFormed()
  if (unsafe !== undefined) fit = percentEncode(fit.replace(IGNORED, ''), unsafe)
  const encodeNew = (character: string): string =>
    value.text.includes(character) ? character : percentEncode(character, EVERY_CHARACTER)
  fit = fit.replace(CONTROL, encodeNew)
  if (escapes) return fit
  // A browser sends a query in the document's encoding, and all else in UTF-8 (URL Standard §4.4).
  fit = fit.replace(QUERY, (whole, path: string, query: string) =>
    [...query].every((character) => canEncode(character, encoding))
      ? whole
      : path + percentEncodeAfterEncoding(encoding, query, ''),
  )
  return fit.replace(EVERY_CHARACTER, (character) => (isBarred(character) ? encodeNew(character) : character))
}

/** What to write so that an autolink reads as `text`, leaving out its scheme if it did before. Undefined if nothing does. */
export function autolinkSource(value: Layer, text: string): string | undefined {
  const end = parentOffset(value, value.text.length)
  const implied = value.text.slice(0, value.text.length - (end - value.offset))
  const around = (value.parent as Layer).text
  const before = around.charAt(value.offset - 1)
  UP_TO_SPACE.lastIndex = end
  const after = UP_TO_SPACE.exec(around)?.[0] ?? ''
  return [text.slice(implied.length), text].find((source) => {
    const line = rootLayer(before + source + after)
    const read = value.quoting === 'markdown-autolink' ? readAutolink(line, 0) : readLiteral(line, before.length)
    return read?.text === text
  })
}
