// Recognises the domains for which UTS #46 comes down to lower case and Punycode. tr46 judges all others.
import { find } from '../syntax/scan.js'
import { punycode } from './punycode.js'

/** Left-to-right letters that map to their lower case wherever they stand, and combine with nothing. */
const LETTERS = [
  'A-Za-z\\xC0-\\xD6\\xD8-\\xF6\\xF8-\\u012F\\u0134-\\u013E\\u0141-\\u0148\\u014A-\\u017E', // Latin
  '\\u0131\\u01A0\\u01A1\\u01AF\\u01B0\\u0218-\\u021B\\u1EA0-\\u1EF9',
  '\\u0386\\u0388-\\u038A\\u038C\\u038E-\\u03A1\\u03A4-\\u03CE', // Greek, without Σ, whose lower case varies
  '\\u0400-\\u0481\\u048A-\\u04BF\\u04D0-\\u04FF', // Cyrillic
  '\\u0561-\\u0586\\u10D0-\\u10FA', // Armenian, Georgian
  '\\u3005\\u3041-\\u3096\\u30A1-\\u30FA\\u30FC\\u4E00-\\u9FFF\\uAC00-\\uD7A3', // Kana, Han, Hangul
].join('')
/** Hebrew, Arabic and Persian. */
const RTL_LETTERS = '\\u05D0-\\u05EA\\u0621-\\u063A\\u0641-\\u064A\\u067E\\u0686\\u0698\\u06A9\\u06AF\\u06CC'

const LEFT_TO_RIGHT = new RegExp(`^[${LETTERS}\\d._-]+$`)
/** Beside right-to-left text, a label has one direction, starts with a letter and ends in no hyphen (RFC 5893 §2). */
const BIDIRECTIONAL = new RegExp(
  `^(?:(?:[${LETTERS}][${LETTERS}\\d-]*|[${RTL_LETTERS}][${RTL_LETTERS}\\d-]*)(?<!-)(?:\\.|$))+$`,
)
const NON_ASCII = /[^\0-\x7f]/
const LONGEST = 253

/**
 * ToASCII (UTS #46 §4.2) for a domain of everyday letters; undefined declines.
 *
 * @example commonDomainToAscii('Bücher.example') // 'xn--bcher-kva.example'
 */
export function commonDomainToAscii(domain: string): string | undefined {
  if (domain.length > LONGEST || !(LEFT_TO_RIGHT.test(domain) || BIDIRECTIONAL.test(domain))) return undefined
  const lower = domain.toLowerCase()
  if (lower.includes('xn--')) return undefined
  let ascii = ''
  for (let start = 0; ; ) {
    const end = find(lower, '.', start, lower.length)
    const label = lower.slice(start, end)
    ascii += NON_ASCII.test(label) ? `xn--${punycode(label)}` : label
    if (end === lower.length) return ascii
    ascii += '.'
    start = end + 1
  }
}
