import { isomorphicDecode, labelToName, TextDecoder } from '@exodus/bytes/encoding.js'
import { byteCounter, byteOffsets } from './byte-offsets.js'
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
  if (encoding === 'ISO-2022-JP') return { root, encoding, inputOffset: byteCounter(bytes, encoding), stateful: bytes }
  return { root, encoding, inputOffset: text.length === bytes.length ? identity : byteOffsets(bytes, text, encoding) }
}
