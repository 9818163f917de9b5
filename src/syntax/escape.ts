import { escapeByte } from './percent.js'
import { skip } from './scan.js'
import { Scratch } from './utf8.js'

/** A safe start of this length is worth keeping out of the rewriting. */
const LONG_START = 32
const CHUNK = 16_384
const input = /* @__PURE__ */ new Scratch(CHUNK)
const output = /* @__PURE__ */ new Scratch(CHUNK * 3 + 1)

/** How to write one set, worked out when it is first needed. */
interface Plan {
  /** For each byte, the one or three characters that stand for it, and in the top byte how many they are. */
  readonly table: Uint32Array
  /** The built-in whose set is nearer. It is quicker for short text, as it need not cross into bytes and back. */
  readonly builtIn: (text: string) => string
  /** Matches a character that the built-in would write differently, or refuse. */
  readonly differs: RegExp
}

function planFor(allowed: string): Plan {
  const member = new RegExp(`[${allowed}]`)
  const builtIn = member.test('/') ? encodeURI : encodeURIComponent
  const table = new Uint32Array(256)
  let differing = '\\ud800-\\udfff'
  for (let byte = 0; byte < 256; byte++) {
    const character = String.fromCharCode(byte)
    const spelling = byte < 0x80 && member.test(character) ? character : escapeByte(byte)
    let word = spelling.length << 24
    for (let n = 0; n < spelling.length; n++) word |= spelling.charCodeAt(n) << (8 * n)
    table[byte] = word
    if (byte < 0x80 && builtIn(character) !== spelling) differing += escapeByte(byte).replace('%', '\\x')
  }
  return { table, builtIn, differs: new RegExp(`[${differing}]`) }
}

function escapeBytes(text: string, table: Uint32Array): string {
  const { bytes } = input
  const { view } = output
  let done = ''
  for (let rest = text; ; ) {
    const { read, written } = input.write(rest)
    let length = 0
    for (let index = 0; index < written; index++) {
      const spelling = table[bytes[index] as number] as number
      view.setUint32(length, spelling, true)
      length += spelling >>> 24
    }
    done += output.read(length)
    if (read === rest.length) return done
    rest = rest.slice(read)
  }
}

/**
 * Makes a function that writes every character outside `allowed`, an ASCII set, as UTF-8 escapes. It gives what
 * `percentEncode` gives, and is several times faster where the set is fixed.
 *
 * @example escaper('a-z')('a é') // 'a%20%C3%A9'
 */
export function escaper(allowed: string): (text: string) => string {
  const safeRun = new RegExp(`[${allowed}]*`, 'y')
  let plan: Plan | undefined
  return (text) => {
    const end = skip(safeRun, text, 0)
    if (end === text.length) return text
    plan ??= planFor(allowed)
    const start = end < LONG_START ? 0 : end
    const rest = text.slice(start)
    const suitsBuiltIn = rest.length < 256 && !plan.differs.test(rest)
    return text.slice(0, start) + (suitsBuiltIn ? plan.builtIn(rest) : escapeBytes(rest, plan.table))
  }
}

/** Escapes only what is beyond ASCII (RFC 3987 §3.1). */
export const escapeWide = /* @__PURE__ */ escaper('\\0-\\x7f')
