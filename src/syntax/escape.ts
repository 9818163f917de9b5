import { escapeByte } from './percent.js'

/** Up to this many escapes, joining strings is quicker than a pass over bytes. */
const FEW = 3
const HEX = /* @__PURE__ */ Uint8Array.from('0123456789ABCDEF', (digit) => digit.charCodeAt(0))
const UTF8_LEADS = [0, 0xc0, 0xe0, 0xf0]
const ascii = /* @__PURE__ */ new TextDecoder()
const scratch = /* @__PURE__ */ new Uint8Array(16_384)
/** The longest form of one code point: four bytes, each as `%XX`. */
const LONGEST = 12

function writeEscape(byte: number, at: number): number {
  scratch[at] = 0x25
  scratch[at + 1] = HEX[byte >> 4] as number
  scratch[at + 2] = HEX[byte & 0xf] as number
  return at + 3
}

function escapeFrom(text: string, start: number, safe: Uint8Array): string {
  let done = ''
  let length = 0
  for (let index = start; index < text.length; index++) {
    let code = text.charCodeAt(index)
    if (code >= 0x80) {
      if ((code & 0xf800) === 0xd800) {
        code = text.codePointAt(index) as number
        if (code > 0xffff) index++
        else code = 0xfffd
      }
      // RFC 3629 §3: a lead byte, then six bits a byte.
      let rest = code < 0x800 ? 1 : code < 0x10000 ? 2 : 3
      length = writeEscape((UTF8_LEADS[rest] as number) | (code >> (6 * rest)), length)
      while (rest-- > 0) length = writeEscape(0x80 | ((code >> (6 * rest)) & 0x3f), length)
    } else if (safe[code] === 1) scratch[length++] = code
    else length = writeEscape(code, length)
    if (length > scratch.length - LONGEST) {
      done += ascii.decode(scratch.subarray(0, length))
      length = 0
    }
  }
  return done + ascii.decode(scratch.subarray(0, length))
}

/**
 * Makes a function that writes every character outside `allowed`, an ASCII set, as UTF-8 escapes. It gives what
 * `percentEncode` gives, and is several times faster where the set is fixed.
 *
 * @example escaper('a-z')('a é') // 'a%20%C3%A9'
 */
export function escaper(allowed: string): (text: string) => string {
  const member = new RegExp(`[${allowed}]`)
  const safe = Uint8Array.from({ length: 0x80 }, (_, code) => Number(member.test(String.fromCharCode(code))))
  const safeRun = new RegExp(`[${allowed}]*`, 'y')
  return (text) => {
    let done = ''
    let start = 0
    for (let count = 0; count < FEW; count++) {
      safeRun.lastIndex = start
      safeRun.test(text)
      const end = safeRun.lastIndex
      done += text.slice(start, end)
      if (end === text.length) return done
      const code = text.charCodeAt(end)
      if (code >= 0x80) return done + escapeFrom(text, end, safe)
      done += escapeByte(code)
      start = end + 1
    }
    return done + escapeFrom(text, start, safe)
  }
}
