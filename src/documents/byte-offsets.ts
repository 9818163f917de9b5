import { isomorphicDecode, TextDecoder } from '@exodus/bytes/encoding.js'
import { shiftsUpTo } from './layer.js'
import { past } from './search.js'

type ToBytes = (offset: number) => number

/** A decoder can hold back this many bytes of an unfinished character. */
const MAX_PENDING = 3
const ASCII = /[\0-\x7f]*/y
/** Up to a mark that no stateless encoding uses as part of another character, and no invalid byte swallows. */
const UNPUNCTUATED = /[^\n"#&'()/;<=>]*/y

/**
 * Finds byte offsets by decoding up to them, which is right for every encoding and for invalid bytes.
 * It decodes once if offsets come in ascending order.
 */
export function byteCounter(bytes: Uint8Array, encoding: string): ToBytes {
  let decoder: InstanceType<typeof TextDecoder>
  let read = 0
  let decoded = 0
  let last = Number.POSITIVE_INFINITY
  // The links that come from one entity or one piece of base64 all have its span.
  const known = new Map<number, number>()
  return (offset) => {
    if (known.has(offset)) return known.get(offset) as number
    if (offset < last) {
      decoder = new TextDecoder(encoding, { ignoreBOM: true })
      read = decoded = 0
    }
    last = offset
    while (decoded < offset && read < bytes.length) {
      const next = Math.min(bytes.length, read + Math.max(1, offset - decoded - MAX_PENDING))
      decoded += decoder.decode(bytes.subarray(read, next), { stream: true }).length
      read = next
    }
    // An invalid byte comes out together with the ASCII character that showed it to be invalid.
    const found = read - Math.max(0, decoded - offset)
    known.set(offset, found)
    return found
  }
}

/**
 * Finds byte offsets in a stateless encoding, in any order. The text is runs of ASCII, a byte a character, between
 * phrases that end at a punctuation mark, which is found again in the bytes. Only inside a phrase is anything decoded.
 */
export function byteOffsets(bytes: Uint8Array, text: string, encoding: string): ToBytes {
  const undecoded = isomorphicDecode(bytes)
  /** Where each run and each phrase starts, in turn: in the text, and then in the bytes. */
  const starts = [0, 0]
  let decoded = 0
  let read = 0
  let phrase: { count: number; toBytes: ToBytes } | undefined
  return (offset) => {
    while (decoded <= offset && decoded < text.length) {
      const start = past(ASCII, text, decoded)
      const byteStart = read + start - decoded
      decoded = past(UNPUNCTUATED, text, start)
      read = decoded < text.length ? undecoded.indexOf(text[decoded] as string, byteStart) : bytes.length
      starts.push(start, byteStart, decoded, read)
    }
    const count = shiftsUpTo(starts, offset)
    const byteStart = starts[2 * count - 1] as number
    const inside = offset - (starts[2 * count - 2] as number)
    if (count % 2 === 1 || inside === 0) return byteStart + inside
    if (phrase?.count !== count) phrase = { count, toBytes: byteCounter(bytes.subarray(byteStart), encoding) }
    return byteStart + phrase.toBytes(inside)
  }
}
