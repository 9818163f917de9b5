import { TextDecoder } from '@exodus/bytes/encoding.js'
import { utf16fromStringLoose } from '@exodus/bytes/utf16.js'
import { percentEncodeAfterEncoding } from '#tables'
import { percentDecodeBytes } from '../../syntax/percent.js'
import type { Splice } from '../splice.js'

const ESC = 0x1b
const TO_ASCII: readonly number[] = [ESC, 0x28, 0x42]
const utf8 = /* @__PURE__ */ new TextEncoder()

/** The Encoding Standard's legacy encoders are only open to us by way of a URL's query. */
function encodeLegacy(text: string, encoding: string): Uint8Array {
  return percentDecodeBytes(percentEncodeAfterEncoding(encoding, text, '%'))
}

/** Whether a character is read back as itself. Shift_JIS, for one, writes `¥` as a backslash. */
export function canEncode(character: string, encoding: string): boolean {
  if (character < '\x80' || encoding.startsWith('UTF-')) return true
  return new TextDecoder(encoding).decode(encodeLegacy(character, encoding)) === character
}

export function encodeText(text: string, encoding: string): Uint8Array {
  if (encoding === 'UTF-16LE') return utf16fromStringLoose(text, 'uint8-le')
  if (encoding === 'UTF-16BE') return utf16fromStringLoose(text, 'uint8-be')
  const bytes = new Uint8Array(text.length)
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (code >= 0x80) return encoding === 'UTF-8' ? utf8.encode(text) : encodeLegacy(text, encoding)
    bytes[index] = code
  }
  return bytes
}

/**
 * Makes splices into ISO-2022-JP start in the mode that is in force, and end in the one that the next byte needs.
 * Two escape sequences in a row are an error (Encoding Standard §12.2.1).
 */
export function withModeSwitches(input: Uint8Array, splices: readonly Splice[]): Splice[] {
  let mode = TO_ASCII
  let read = 0
  const modeAt = (offset: number): readonly number[] => {
    for (; read < offset; read++) if (input[read] === ESC) mode = [...input.subarray(read, read + 3)]
    return mode
  }
  const differ = (a: readonly number[], b: readonly number[]): boolean => a.join() !== b.join()
  return splices.map(({ start, end, bytes }) => {
    let output = [...bytes]
    if (output.at(-3) === ESC) output.length -= 3
    const before = modeAt(start)
    if (output.length > 0 && output[0] !== ESC && differ(before, TO_ASCII)) output = [...TO_ASCII, ...output]
    const last = output.lastIndexOf(ESC)
    const reached = last === -1 ? before : output.slice(last, last + 3)
    if (input[end] !== ESC && differ(reached, modeAt(end))) output.push(...mode)
    return { start, end, bytes: Uint8Array.from(output) }
  })
}
