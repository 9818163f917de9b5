import { type Layer, parentOffset, rootOffset, verbatim } from '../layer.js'
import type { Entities } from './entities.js'
import { skipSpace } from './tag.js'

/** Marks text that cannot be replaced where it stands. */
const OPAQUE = 'opaque'
export const CDATA_OPEN = '<![CDATA['
export const CDATA_CLOSE = ']]>'

export function trimmed(layer: Layer): Layer {
  const { text } = layer
  const start = skipSpace(text, 0)
  let end = text.length
  while (end > start && text.charCodeAt(end - 1) <= 0x20) end--
  return end - start === text.length ? layer : verbatim(layer, start, text.slice(start, end), 'none')
}

/** The HTML in Atom 0.3's `mode="base64"`; undefined if it is not base64. Its links all stand at the encoded text. */
export function fromBase64(encoded: Layer): Layer | undefined {
  try {
    const text = new TextDecoder().decode(Uint8Array.from(atob(encoded.text), (byte) => byte.charCodeAt(0)))
    return verbatim(encoded, 0, text, OPAQUE)
  } catch {
    return undefined
  }
}

/** The first position in `0..length` at which `isPast` holds. */
function search(length: number, isPast: (position: number) => boolean): number {
  let low = 0
  for (let high = length; low < high; ) {
    const middle = (low + high) >>> 1
    if (isPast(middle)) high = middle
    else low = middle + 1
  }
  return low
}

function hasText({ text }: Layer): boolean {
  return skipSpace(text, 0) < text.length
}

function withOutermost(layer: Layer, outermost: Layer): Layer {
  const { parent } = layer
  return parent?.parent === undefined ? outermost : { ...layer, parent: withOutermost(parent, outermost) }
}

/** A run of text or a CDATA section, and where it starts in the text joined from it and its neighbours. */
interface Piece {
  readonly layer: Layer
  readonly at: number
}

/** Joins an element's text, and finds where the references in it were written when one layer cannot say. */
export class Texts {
  readonly #joined = new Map<Layer, Piece[]>()
  readonly #document: Layer
  readonly #entities: Entities

  constructor(document: Layer, entities: Entities) {
    this.#document = document
    this.#entities = entities
  }

  /** Whether `place` can change anything. */
  get irregular(): boolean {
    return this.#joined.size > 0 || this.#entities.uses.size > 0
  }

  /** Runs of text and CDATA sections as one layer; undefined if all are blank. */
  join(layers: readonly Layer[]): Layer | undefined {
    const first = layers.findIndex(hasText)
    const last = layers.findLastIndex(hasText)
    if (first === last) return first === -1 ? undefined : layers[first]
    const pieces: Piece[] = []
    const shifts: number[] = []
    let text = ''
    for (const layer of layers.slice(first, last + 1)) {
      const at = text.length
      pieces.push({ layer, at })
      shifts.push(at, layer.offset)
      for (const [position, shift] of layer.shifts?.entries() ?? []) shifts.push(position % 2 ? shift : at + shift)
      text += layer.text
    }
    const joined = { ...(layers[first] as Layer), text, shifts }
    this.#joined.set(joined, pieces)
    return joined
  }

  /** The same value, with the span and quoting that an edit to it needs. */
  place(value: Layer): Layer {
    let outermost = value
    let start = 0
    let end = value.text.length
    for (; outermost.parent?.parent !== undefined; outermost = outermost.parent) {
      start = parentOffset(outermost, start)
      end = parentOffset(outermost, end)
    }
    const [opening, closing] = [this.#entityAround(outermost, start), this.#entityAround(outermost, end)]
    if (opening !== undefined || closing !== undefined) {
      return this.#opaque(value, opening?.[0] ?? rootOffset(value, 0), closing?.[1] ?? parentOffset(outermost, end))
    }
    const pieces = this.#joined.get(outermost)
    if (pieces === undefined) return value

    const pieceAt = (index: number): Piece =>
      pieces[search(pieces.length, (n) => (pieces[n] as Piece).at > index) - 1] as Piece
    const first = pieceAt(start)
    const last = pieceAt(Math.max(start, end - 1))
    let from = parentOffset(outermost, start)
    let to = parentOffset(last.layer, end - last.at)
    let { quoting } = first.layer
    if (quoting !== last.layer.quoting) {
      // A replacement has to take both ends of the section with it, and nothing else that the section holds.
      const rest =
        quoting === 'xml-cdata' ? first.layer.text.slice(0, start - first.at) : last.layer.text.slice(end - last.at)
      if (skipSpace(rest, 0) < rest.length) return this.#opaque(value, from, to)
      if (quoting === 'xml-cdata') from = first.layer.offset - CDATA_OPEN.length
      else to = parentOffset(last.layer, last.layer.text.length) + CDATA_CLOSE.length
      quoting = 'xml-text'
    }
    const shifts = [start, from]
    for (let index = start + 1; index < end; index++) shifts.push(index, parentOffset(outermost, index))
    shifts.push(end, to)
    return withOutermost(value, { ...outermost, quoting, shifts })
  }

  /** A value that is not written out in the document, standing at the text that it comes from. */
  #opaque({ text }: Layer, from: number, to: number): Layer {
    return { ...verbatim(this.#document, from, text, OPAQUE), shifts: [text.length, to] }
  }

  /** A value found in what `encoded` decodes to. */
  placeAt(value: Layer, encoded: Layer): Layer {
    return this.#opaque(value, rootOffset(encoded, 0), rootOffset(encoded, encoded.text.length))
  }

  /** The span of the entity reference whose expansion `index` lies strictly inside. */
  #entityAround({ shifts = [] }: Layer, index: number): [number, number] | undefined {
    const next = 2 * search(shifts.length / 2, (n) => (shifts[2 * n] as number) > index)
    const end = shifts[next + 1] as number
    const use = this.#entities.uses.get(end)
    return use !== undefined && index > (shifts[next] as number) - use.length ? [use.start, end] : undefined
  }
}
