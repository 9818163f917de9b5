import { decodeHTMLStrict } from 'entities/decode'
import { type Escapes, excerpt, type Layer, type Quoting, verbatim } from '../layer.js'

/** Characters that the declared entities of one document may expand to, in all. */
export const MAX_EXPANSION = 10_000_000
const MAX_ENTITY_DEPTH = 32

/** Stands, with the name, for an entity whose text is not known. No XML document can hold it (XML §2.2). */
const UNKNOWN = '\uffff'
const UNKNOWN_NAME = /\uffff([^;]*);/
const REFERENCE = /&[^\s&;<>"'=/]+;/g
const CHARACTER_REFERENCE = /&#(?:\d+|x[\da-fA-F]+);/g
const IN_TEXT = new RegExp(`${REFERENCE.source}|\\r\\n?`, 'g')
const IN_ATTRIBUTE = new RegExp(`${REFERENCE.source}|\\r\\n|[\\t\\n\\r]`, 'g')
const NEEDS_DECODING = /[&\t\n\r]/
const PREDEFINED: ReadonlyMap<string, string> = new Map(
  Object.entries({ '&lt;': '<', '&gt;': '>', '&amp;': '&', '&quot;': '"', '&apos;': "'" }),
)
const LINE_ENDS: Escapes = { pattern: /\r\n?/g, decode: () => '\n' }

const DOCTYPE_MARK = /["'[\]>]|<!--|<\?|<!ENTITY\s+([^\s%"'>]+)\s+(?:"([^"]*)"|'([^']*)')?/g
const CLOSERS: Readonly<Record<string, string>> = { '"': '"', "'": "'", '<!--': '-->', '<?': '?>' }

function character(written: string): string {
  const code = Number(written[2] === 'x' ? `0${written.slice(2, -1)}` : written.slice(2, -1))
  return code > 0 && code <= 0x10ffff ? String.fromCodePoint(code).toWellFormed() : '\ufffd'
}

/** One document's entities. Only its internal subset is read: nothing is ever fetched. */
export class Entities {
  /** The expansions made, by where the entity reference ends in the document. */
  readonly uses = new Map<number, { readonly start: number; readonly length: number }>()
  /** Whether any decoded text lacks an entity. */
  incomplete = false
  /** Whether some entity holds elements. */
  holdsMarkup = false
  readonly #document: Layer
  /** Replacement texts; undefined for an external entity. */
  readonly #declared = new Map<string, string | undefined>()
  readonly #open = new Set<string>()
  readonly #markup = new Map<string, boolean>()
  #budget = MAX_EXPANSION
  readonly #inText: Escapes = {
    pattern: IN_TEXT,
    decode: (written, offset) => (written[0] === '&' ? this.#use(written, offset, false) : '\n'),
  }
  readonly #inAttribute: Escapes = {
    pattern: IN_ATTRIBUTE,
    decode: (written, offset) => (written[0] === '&' ? this.#use(written, offset, true) : ' '),
  }

  constructor(document: Layer) {
    this.#document = document
  }

  /** Reads a document type declaration (XML §2.8). Returns the offset after it, or -1 if it never ends. */
  readDoctype(start: number): number {
    const { text } = this.#document
    let inSubset = false
    DOCTYPE_MARK.lastIndex = start
    for (let mark = DOCTYPE_MARK.exec(text); mark !== null; mark = DOCTYPE_MARK.exec(text)) {
      const [written, name, double, single] = mark
      const closer = CLOSERS[written]
      if (name !== undefined) this.#declare(`&${name};`, double ?? single)
      else if (closer !== undefined) {
        const end = text.indexOf(closer, DOCTYPE_MARK.lastIndex)
        if (end === -1) break
        DOCTYPE_MARK.lastIndex = end + closer.length
      } else if (written !== '>') inSubset = written === '['
      else if (!inSubset) return DOCTYPE_MARK.lastIndex
    }
    return -1
  }

  /** Character data, or an attribute's normalized value (XML §3.3.3). */
  decode(start: number, end: number, quoting: Quoting): Layer {
    const written = this.#document.text.slice(start, end)
    if (quoting === 'xml-cdata' ? !written.includes('\r') : !NEEDS_DECODING.test(written)) {
      return verbatim(this.#document, start, written, quoting)
    }
    const escapes = quoting === 'xml-cdata' ? LINE_ENDS : quoting === 'xml-text' ? this.#inText : this.#inAttribute
    return excerpt(this.#document, start, end, quoting, escapes)
  }

  /** The entities used between two offsets whose own text holds elements. */
  *withMarkup(start: number, end: number): Iterable<{ written: string; offset: number }> {
    for (const { 0: written, index } of this.#document.text.slice(start, end).matchAll(REFERENCE)) {
      if (this.#declared.has(written) && this.#reachesMarkup(written)) yield { written, offset: start + index }
    }
  }

  /** Why some decoded text is not whole, if it is not. */
  missingFrom(decoded: string): string | undefined {
    const name = this.incomplete ? UNKNOWN_NAME.exec(decoded)?.[1] : undefined
    if (name === undefined) return undefined
    const written = `&${name};`
    if (!this.#declared.has(written)) return `the entity ${written} is not declared in the document`
    if (this.#declared.get(written) === undefined) return `the entity ${written} is external, and is never fetched`
    return `the entity ${written} refers to itself or passes a limit (${MAX_ENTITY_DEPTH} levels, ${MAX_EXPANSION / 1e6} million characters in all)`
  }

  #reachesMarkup(written: string, depth = 0): boolean {
    let found = this.#markup.get(written)
    if (found === undefined) {
      this.#markup.set(written, false)
      const replacement = this.#declared.get(written) ?? ''
      const inner = depth < MAX_ENTITY_DEPTH ? (replacement.match(REFERENCE) ?? []) : []
      found = replacement.includes('<') || inner.some((name) => this.#reachesMarkup(name, depth + 1))
      this.#markup.set(written, found)
    }
    return found
  }

  #declare(written: string, literal: string | undefined): void {
    // The first declaration binds (XML §4.2), and its character references are replaced at once (§4.5).
    if (this.#declared.has(written) || PREDEFINED.has(written)) return
    const replacement = literal?.replace(/\r\n?/g, '\n').replace(CHARACTER_REFERENCE, character)
    this.#declared.set(written, replacement)
    this.holdsMarkup ||= replacement?.includes('<') === true
  }

  #use(written: string, start: number, inAttribute: boolean): string {
    // Escaped HTML is full of these two.
    if (written === '&lt;') return '<'
    if (written === '&gt;') return '>'
    const text = this.#expand(written, inAttribute)
    if (this.#declared.has(written)) this.uses.set(start + written.length, { start, length: text.length })
    return text
  }

  #expand(written: string, inAttribute: boolean): string {
    if (written[1] === '#') return written.replace(CHARACTER_REFERENCE, character)
    const predefined = PREDEFINED.get(written)
    if (predefined !== undefined) return predefined
    if (!this.#declared.has(written)) {
      // The DTDs of XHTML, MathML and RSS 0.91 declare HTML's names.
      const html = decodeHTMLStrict(written)
      return html === written ? this.#unknown(written) : html
    }
    const replacement = this.#declared.get(written)
    if (replacement === undefined || this.#open.has(written) || this.#open.size === MAX_ENTITY_DEPTH) {
      return this.#unknown(written)
    }
    this.#budget -= replacement.length
    if (this.#budget < 0) return this.#unknown(written)
    this.#open.add(written)
    const normalized = inAttribute ? replacement.replace(/[\t\n\r]/g, ' ') : replacement
    const text = normalized.replace(REFERENCE, (inner) => this.#expand(inner, inAttribute))
    this.#open.delete(written)
    return text
  }

  /** Whether an entity was left unexpanded because the document's allowance ran out. */
  get exhausted(): boolean {
    return this.#budget < 0
  }

  #unknown(written: string): string {
    this.incomplete = true
    return UNKNOWN + written.slice(1)
  }
}
