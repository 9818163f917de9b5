import { distance } from 'fastest-levenshtein'

/** Schemes whose URL is a program or a document of its own. Offered in an address bar, they are a way to attack. */
const UNSAFE = /^[\0- ]*(?:(?:view-source|blob|jar):\s*)*(?:javascript|data|vbscript):/i
/** Schemes that people type without `//`. Any other word before a colon may be a host, a user or a search operator. */
const WITHOUT_SLASHES = /^(?:about|file|ftp|geo|https?|magnet|mailto|news|sip|sms|tel|urn|view-source|wss?):/i
const SCHEME_AND_SLASHES = /^[a-z][a-z\d+-]*:\/\//i
const SLIP = /^([a-z]{0,6})([:;][/\\]+|\/\/+)(?=.)/i

export function isUnsafe(text: string): boolean {
  // Browsers drop these wherever they stand.
  return UNSAFE.test(text.replace(/[\t\n\r]/g, ''))
}

export function hasScheme(text: string): boolean {
  return WITHOUT_SLASHES.test(text) || SCHEME_AND_SLASHES.test(text)
}

const letters = (word: string): string => [...word].sort().join('')

/** Mends a slip in `http://` or `https://`, as in `htp://` or `http//`. Undefined if there is none. */
export function mendScheme(text: string): string | undefined {
  const [slip, typed = ''] = SLIP.exec(text) ?? []
  const word = typed.toLowerCase()
  if (slip === undefined || /^https?:\/\/$/i.test(slip)) return undefined
  const meant = word === '' || word.includes('s') ? 'https' : 'http'
  const near = word === '' || distance(word, meant) <= 1 || letters(word) === letters(meant)
  return near ? `${meant}://${text.slice(slip.length)}` : undefined
}
