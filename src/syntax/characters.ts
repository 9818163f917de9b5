// The character sets of RFC 3986 Appendix A and RFC 3987 §2.2, each as the inside of a regular expression's `[...]`.

export const HEXDIG = '0-9A-Fa-f'
export const UNRESERVED = 'A-Za-z0-9\\-._~'
const SUB_DELIMS = "!$&'()*+,;="
/** What may follow a scheme's first letter. */
export const SCHEME_TAIL = 'A-Za-z0-9+\\-.'

// These allow `pct-encoded` as well, which is not a single character.
export const REG_NAME = `${UNRESERVED}${SUB_DELIMS}`
export const USERINFO = `${REG_NAME}:`
export const SEGMENT_NC = `${REG_NAME}@`
export const PCHAR = `${REG_NAME}:@`
export const PATH = `${PCHAR}/`
/** A fragment has the same set. */
export const QUERY = `${PATH}?`

/** The part of `ucschar` that needs no surrogate pair. */
export const BASIC_UCSCHAR = '\\xA0-\\uD7FF\\uF900-\\uFDCF\\uFDF0-\\uFFEF'

// These need the `u` flag.
export const UCSCHAR =
  `${BASIC_UCSCHAR}\\u{10000}-\\u{1FFFD}\\u{20000}-\\u{2FFFD}\\u{30000}-\\u{3FFFD}` +
  '\\u{40000}-\\u{4FFFD}\\u{50000}-\\u{5FFFD}\\u{60000}-\\u{6FFFD}\\u{70000}-\\u{7FFFD}\\u{80000}-\\u{8FFFD}' +
  '\\u{90000}-\\u{9FFFD}\\u{A0000}-\\u{AFFFD}\\u{B0000}-\\u{BFFFD}\\u{C0000}-\\u{CFFFD}\\u{D0000}-\\u{DFFFD}' +
  '\\u{E1000}-\\u{EFFFD}'
export const IPRIVATE = '\\uE000-\\uF8FF\\u{F0000}-\\u{FFFFD}\\u{100000}-\\u{10FFFD}'
