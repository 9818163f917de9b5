import { decodeHTMLAttribute } from 'entities/decode'
import { type Escapes, excerpt, type Layer, type Quoting, verbatim } from '../layer.js'
import { FOREIGN_URL_ATTRIBUTES, HTML_URL_ATTRIBUTES, URL_ELEMENTS } from './attributes.js'
import type { Element } from './element.js'
import { NameTrie } from './names.js'
import { MODAL_ELEMENTS } from './skip.js'

const TAG_NAMES = new NameTrie([...URL_ELEMENTS, ...MODAL_ELEMENTS, 'base', 'image'], ' \t\n\f\r/>')
/** Beyond URLs: anchors, refresh, and what decides how foreign content goes on. */
const OTHER_ATTRIBUTES = ['id', 'name', 'http-equiv', 'encoding', 'color', 'face', 'size']
const ATTRIBUTE_NAMES = new NameTrie(
  [...HTML_URL_ATTRIBUTES, ...FOREIGN_URL_ATTRIBUTES, ...OTHER_ATTRIBUTES],
  ' \t\n\f\r/>=',
)

/** Character references as an attribute reads them (HTML §13.2.5.73), newlines (§13.2.3.5) and NUL. */
export const HTML_ESCAPES: Escapes = {
  pattern: /&(?:#\d+;?|#x[\da-f]+;?|[a-z\d]+(?:;|(?![=a-z\d])))|\r\n?|\0/gi,
  decode: (written) => (written[0] === '&' ? decodeHTMLAttribute(written) : written === '\0' ? '\ufffd' : '\n'),
}
const NEEDS_DECODING = /[&\r\0\x80-\xff]/
const UNUSUAL_IN_NAME = /[\0\x80-\uffff]/

const SLASH = 0x2f
const EQUALS = 0x3d
const GREATER_THAN = 0x3e

function isWhitespace(code: number): boolean {
  return code <= 0x20 && (code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0d || code === 0x0c)
}

/** Reads one tag after another (HTML §13.2.5.8, §13.2.5.32 to 40), keeping only the attributes that can matter. */
export class TagReader implements Element {
  /** In lower case. */
  name = ''
  selfClosing = false
  attributeCount = 0
  readonly attributes: string[] = []
  readonly #starts: number[] = []
  readonly #ends: number[] = []
  readonly #quotings: Quoting[] = []
  readonly #layer: Layer

  constructor(layer: Layer) {
    this.#layer = layer
  }

  /** Reads the tag whose name is at `start`. Returns the offset after it, or -1 if the text ends inside it. */
  read(start: number): number {
    const { text } = this.#layer
    const { length } = text
    this.name = TAG_NAMES.read(text, start) ?? this.#otherName(start, TAG_NAMES.end)
    this.attributeCount = 0
    this.selfClosing = false
    let index = TAG_NAMES.end
    while (index < length) {
      let code = text.charCodeAt(index)
      if (code === GREATER_THAN) return index + 1
      this.selfClosing = code === SLASH
      if (code === SLASH || isWhitespace(code)) {
        index++
        continue
      }
      const name = ATTRIBUTE_NAMES.read(text, index)
      index = ATTRIBUTE_NAMES.end
      const nameEnd = index
      while (index < length && isWhitespace(text.charCodeAt(index))) index++
      if (index === length) break
      if (text.charCodeAt(index) !== EQUALS) {
        if (name !== undefined) this.#add(name, nameEnd, nameEnd, 'attribute-unquoted')
        continue
      }
      do index++
      while (index < length && isWhitespace(text.charCodeAt(index)))
      if (index === length) break
      code = text.charCodeAt(index)
      if (code === 0x22 || code === 0x27) {
        const end = text.indexOf(code === 0x22 ? '"' : "'", index + 1)
        if (end === -1) break
        if (name !== undefined) this.#add(name, index + 1, end, code === 0x22 ? 'attribute-double' : 'attribute-single')
        index = end + 1
      } else {
        const valueStart = index
        while (code !== GREATER_THAN && !isWhitespace(code) && ++index < length) code = text.charCodeAt(index)
        if (name !== undefined) this.#add(name, valueStart, index, 'attribute-unquoted')
      }
    }
    return -1
  }

  value(index: number): Layer {
    const start = this.#starts[index] as number
    const end = this.#ends[index] as number
    const quoting = this.#quotings[index] as Quoting
    const written = this.#layer.text.slice(start, end)
    if (!NEEDS_DECODING.test(written)) return verbatim(this.#layer, start, written, quoting)
    return excerpt(this.#layer, start, end, quoting, HTML_ESCAPES)
  }

  /** Only ASCII letters lose their case (§13.2.5.8). */
  #otherName(start: number, end: number): string {
    const written = this.#layer.text.slice(start, end)
    if (!UNUSUAL_IN_NAME.test(written)) return written.toLowerCase()
    const name = excerpt(this.#layer, start, end, 'none').text.replaceAll('\0', '\ufffd')
    return name.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())
  }

  #add(name: string, start: number, end: number, quoting: Quoting): void {
    const count = this.attributeCount
    // Of two attributes with one name the first stands (§13.2.5.33).
    for (let index = 0; index < count; index++) if (this.attributes[index] === name) return
    this.attributes[count] = name
    this.#starts[count] = start
    this.#ends[count] = end
    this.#quotings[count] = quoting
    this.attributeCount++
  }
}
