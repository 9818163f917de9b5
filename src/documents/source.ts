import { isomorphicDecode, labelToName, TextDecoder } from '@exodus/bytes/encoding.js'
import { type Layer, rootLayer } from './layer.js'

/** A document ready to scan. */
export interface Source {
  readonly root: Layer
  /** The name of its encoding in the Encoding Standard. */
  readonly encoding: string
  /** Turns an offset in the root's text into one in the input. Fastest when asked in ascending order. */
  readonly inputOffset: (offset: number) => number
  /** The input, where the meaning of a byte depends on escape sequences before it (ISO-2022-JP). */
  readonly stateful?: Uint8Array
}

const identity = (offset: number): number => offset

export function textSource(text: string, label = 'UTF-8'): Source {
  return { root: rootLayer(text), encoding: labelToName(label) ?? 'UTF-8', inputOffset: identity }
}

/** UTF-8 left undecoded, for a scanner that only looks at ASCII: most bytes then never become characters. */
export function byteSource(bytes: Uint8Array): Source {
  return { root: rootLayer(isomorphicDecode(bytes), bytes), encoding: 'UTF-8', inputOffset: identity }
}

/** The byte-order mark stays in the text, so that offsets need no correction for it. */
export function decodedSource(bytes: Uint8Array, encoding: string): Source {
  const text = new TextDecoder(encoding, { ignoreBOM: true }).decode(bytes)
  const root = rootLayer(text)
  if (encoding.startsWith('UTF-16')) return { root, encoding, inputOffset: (offset) => 2 * offset }
  if (encoding === 'ISO-2022-JP')
    return { root, encoding, inputOffset: byteCounter(bytes, text, encoding), stateful: bytes }
  return { root, encoding, inputOffset: text.length === bytes.length ? identity : byteCounter(bytes, text, encoding) }
}

/** A decoder can hold back this many bytes of an unfinished character. */
const MAX_PENDING = 3
const ASCII_RUN = /[\0-\x7f]*/y

/** Finds byte offsets by decoding up to them, which is right for every encoding and for invalid bytes. */
function byteCounter(bytes: Uint8Array, text: string, encoding: string): (offset: number) => number {
  const stateless = encoding !== 'ISO-2022-JP'
  let decoder: InstanceType<typeof TextDecoder>
  let read = 0
  let decoded = 0
  let asciiEnd = 0
  let last = Number.POSITIVE_INFINITY
  return (offset) => {
    if (offset < last) {
      decoder = new TextDecoder(encoding, { ignoreBOM: true })
      read = decoded = asciiEnd = 0
    }
    last = offset
    // Between two calls the decoder holds nothing back, so ASCII can go past it, a byte a character.
    if (stateless && decoded < offset) {
      if (asciiEnd <= decoded) {
        ASCII_RUN.lastIndex = decoded
        ASCII_RUN.test(text)
        asciiEnd = ASCII_RUN.lastIndex
      }
      const ascii = Math.min(asciiEnd, offset) - decoded
      read += ascii
      decoded += ascii
    }
    while (decoded < offset && read < bytes.length) {
      const next = Math.min(bytes.length, read + Math.max(1, offset - decoded - MAX_PENDING))
      decoded += decoder.decode(bytes.subarray(read, next), { stream: true }).length
      read = next
    }
    // An invalid byte comes out together with the ASCII character that showed it to be invalid.
    return read - Math.max(0, decoded - offset)
  }
}
