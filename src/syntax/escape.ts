import { escapeByte } from './percent.js'
import { skip } from './scan.js'
import { Scratch } from './utf8.js'

/** Up to this many escapes, joining strings is quicker than a pass over bytes. */
const FEW = 2
const CHUNK = 16_384
const input = /* @__PURE__ */ new Scratch(CHUNK)
const output = /* @__PURE__ */ new Scratch(CHUNK * 3 + 1)

/** For each byte, the one or three characters that stand for it, and in the top byte how many they are. */
function spellings(allowed: string): Uint32Array {
  const member = new RegExp(`[${allowed}]`)
  return Uint32Array.from({ length: 256 }, (_, byte) => {
    if (byte < 0x80 && member.test(String.fromCharCode(byte))) return byte | (1 << 24)
    return [...escapeByte(byte)].reduce((word, character, n) => word | (character.charCodeAt(0) << (8 * n)), 3 << 24)
  })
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
  let table: Uint32Array | undefined
  return (text) => {
    let done = ''
    let start = 0
    for (let count = 0; ; count++) {
      const end = skip(safeRun, text, start)
      if (end === text.length) return done + text.slice(start)
      const code = text.charCodeAt(end)
      if (count === FEW || code >= 0x80) break
      done += text.slice(start, end) + escapeByte(code)
      start = end + 1
    }
    table ??= spellings(allowed)
    return escapeBytes(text, table)
  }
}
