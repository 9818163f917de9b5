import type { Element } from '../html/element.js'
import type { Layer, Quoting } from '../layer.js'
import type { Entities } from './entities.js'

const SLASH = 0x2f
const GREATER_THAN = 0x3e
const COLON = 0x3a

const ENDS_NAME = new Uint8Array(128).fill(1, 0, 0x21)
for (const character of `/>=<"':`) ENDS_NAME[character.charCodeAt(0)] = 1
const UNQUOTED_VALUE = /(?:[^\s<>"'/]|\/(?!>)){0,8192}/y

/** Where the name, or the part of it before a colon, ends. */
function partEnd(text: string, start: number): number {
  let index = start
  for (; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (code < 128 && ENDS_NAME[code] === 1) break
  }
  return index
}

export function skipSpace(text: string, start: number): number {
  let index = start
  while (index < text.length && text.charCodeAt(index) <= 0x20) index++
  return index
}

/** Reads one start tag after another (XML §3.1). Like HTML, it lets pass a value that is missing or has no quotes. */
export class StartTag implements Element {
  qualifiedName = ''
  prefix = ''
  /** The local name. */
  name = ''
  empty = false
  /** Where reading stopped. */
  end = 0
  attributeCount = 0
  /** Whether an attribute has a prefix or declares a namespace. */
  usesNamespaces = false
  readonly attributes: string[] = []
  readonly #starts: number[] = []
  readonly #ends: number[] = []
  readonly #quotings: Quoting[] = []
  readonly #text: string
  readonly #entities: Entities

  constructor(text: string, entities: Entities) {
    this.#text = text
    this.#entities = entities
  }

  /** Reads the tag whose name is at `start`. Returns whether it could be read to its `>`. */
  read(start: number): boolean {
    const text = this.#text
    let index = partEnd(text, start)
    this.qualifiedName = this.name = text.slice(start, index)
    this.prefix = ''
    if (text.charCodeAt(index) === COLON) {
      const local = index + 1
      index = partEnd(text, local)
      this.prefix = this.name
      this.name = text.slice(local, index)
      this.qualifiedName = text.slice(start, index)
    }
    this.attributeCount = 0
    this.usesNamespaces = false
    for (;;) {
      index = this.end = skipSpace(text, index)
      const code = text.charCodeAt(index)
      this.empty = code === SLASH && text.charCodeAt(index + 1) === GREATER_THAN
      if (code === GREATER_THAN || this.empty) break
      index = this.#attribute(index)
      if (index === -1) return false
    }
    this.end += this.empty ? 2 : 1
    return true
  }

  value(index: number): Layer {
    const quoting = this.#quotings[index] as Quoting
    return this.#entities.decode(this.#starts[index] as number, this.#ends[index] as number, quoting)
  }

  #attribute(start: number): number {
    const text = this.#text
    let index = partEnd(text, start)
    if (index === start) return -1
    for (; text.charCodeAt(index) === COLON; index = partEnd(text, index + 1)) this.usesNamespaces = true
    const name = text.slice(start, index)
    if (name === 'xmlns') this.usesNamespaces = true
    index = skipSpace(text, index)
    if (text.charCodeAt(index) !== 0x3d) return index
    index = skipSpace(text, index + 1)
    const quote = text.charCodeAt(index)
    if (quote !== 0x22 && quote !== 0x27) {
      UNQUOTED_VALUE.lastIndex = index
      UNQUOTED_VALUE.test(text)
      const end = UNQUOTED_VALUE.lastIndex
      this.#add(name, index, end, 'attribute-unquoted')
      return /[\s/>]/.test(text.charAt(end)) ? end : -1
    }
    const end = text.indexOf(quote === 0x22 ? '"' : "'", index + 1)
    if (end === -1) return -1
    this.#add(name, index + 1, end, quote === 0x22 ? 'attribute-double' : 'attribute-single')
    return end + 1
  }

  #add(name: string, start: number, end: number, quoting: Quoting): void {
    const count = this.attributeCount++
    this.attributes[count] = name
    this.#starts[count] = start
    this.#ends[count] = end
    this.#quotings[count] = quoting
  }
}
