import { UNRESERVED } from '../syntax/characters.js'
import { percentEncode } from '../syntax/percent.js'
import { assertString, invalidArgument } from './arguments.js'

/** How one specification sees a character. */
export interface CharacterRole {
  readonly class: 'unreserved' | 'reserved' | 'unsafe'
  /** What it is reserved for, or why it is unsafe. */
  readonly reason: string
  readonly section: string
}

export interface CharacterDescription {
  readonly character: string
  /** As UTF-8 escapes. */
  readonly encoded: string
  readonly rfc3986: CharacterRole
  readonly rfc1738: CharacterRole
}

/** Sets of characters, each with its reason. */
type Reasons = readonly (readonly [characters: string, reason: string])[]

const RESERVED_3986: Reasons = [
  [':', 'ends the scheme, and comes before a password or a port'],
  ['/', 'separates path segments; two start the authority'],
  ['?', 'starts the query'],
  ['#', 'starts the fragment'],
  ['[]', 'encloses an IP literal in the host'],
  ['@', 'ends the userinfo'],
  ['&', 'a delimiter within a component, often between query pairs'],
  ['=', 'a delimiter within a component, often between a name and its value'],
  [';', "a delimiter within a component, often before a segment's parameter"],
  [',', "a delimiter within a component, often between a parameter's values"],
  ['+', 'a delimiter within a component; HTML forms write a space so'],
  ["!$'()*", 'a delimiter within a component, for schemes and applications to define'],
]

const RESERVED_1738: Reasons = [
  [':/?@', 'delimits the parts of a URL in most schemes'],
  [';=', "delimits parameters, as in FTP's ;type=i"],
  ['&', 'a scheme may give it a meaning'],
]

const UNSAFE: Reasons = [
  [' ', 'spaces come and go when text is copied or typeset'],
  ['<>"', 'marks where a URL starts and ends in running text'],
  ['#', 'starts the fragment'],
  ['%', 'starts an escape'],
  ['{}|\\^~[]`', 'gateways and other transports may change it'],
]

function reasonIn(reasons: Reasons, character: string): string | undefined {
  return reasons.find(([characters]) => characters.includes(character))?.[1]
}

function role(character: string, unreserved: string, reserved: Reasons, sections: readonly string[]): CharacterRole {
  const [ofUnreserved, ofReserved = ofUnreserved, ofUnsafe = ofUnreserved] = sections as [string, ...string[]]
  if (new RegExp(`[${unreserved}]`).test(character)) {
    return { class: 'unreserved', reason: 'needs no escape', section: ofUnreserved }
  }
  const purpose = reasonIn(reserved, character)
  if (purpose !== undefined) return { class: 'reserved', reason: purpose, section: ofReserved }
  const reason = reasonIn(UNSAFE, character) ?? (character > '\x7f' ? 'is not ASCII' : 'is a control character')
  return { class: 'unsafe', reason, section: ofUnsafe }
}

/**
 * Says whether a character is unreserved, reserved (for what) or unsafe (why), today and in RFC 1738.
 *
 * @example describeCharacter('~').rfc1738.class // 'unsafe'
 */
export function describeCharacter(character: string): CharacterDescription {
  assertString('the character', character)
  if (!/^\P{Surrogate}$/u.test(character)) {
    throw invalidArgument('this is not one character; pass exactly one code point', '2', character)
  }
  return {
    character,
    encoded: percentEncode(character, /.+/gs),
    rfc3986: role(character, UNRESERVED, RESERVED_3986, ['RFC 3986 §2.3', 'RFC 3986 §2.2', 'RFC 3986 §2']),
    rfc1738: role(character, "A-Za-z0-9$\\-_.+!*'(),", RESERVED_1738, ['RFC 1738 §2.2']),
  }
}
