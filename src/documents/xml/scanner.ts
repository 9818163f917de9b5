import type { Layer } from '../layer.js'
import type { Scan } from '../scan.js'
import { past } from '../search.js'
import { Elements } from './elements.js'
import { Entities, MAX_EXPANSION } from './entities.js'
import { SKIP_PLAIN } from './skip.js'
import { StartTag, skipSpace } from './tag.js'
import { CDATA_CLOSE, CDATA_OPEN } from './text.js'

export const MAX_DEPTH = 1000
/** How many unclosed elements one end tag can close. */
const MAX_UNCLOSED = 64
/** Past this many, faults are counted and not listed. */
const MAX_FAULTS = 100
/** Returned in place of an offset once a fault has ended the reading. */
const STOP = -1

const NAME_START = /[a-z_\x80-\uffff]/iy
const END_TAG = /([^\s<>]*)\s*>/y
const STYLESHEET = /^xml-stylesheet((?:\s+[\w-]+\s*=\s*(?:"[^"]*"|'[^']*')){0,16}?\s+href\s*=\s*)("[^"]*"|'[^']*')/

/** Goes from one piece of markup to the next. It reads on past what is not well-formed, and reports what that may cost. */
class XmlScanner {
  readonly #text: string
  readonly #scan: Scan
  readonly #entities: Entities
  readonly #tag: StartTag
  readonly #elements: Elements
  #hasRoot = false

  constructor(document: Layer, scan: Scan) {
    this.#text = document.text
    this.#scan = scan
    this.#entities = new Entities(document)
    this.#tag = new StartTag(document.text, this.#entities)
    this.#elements = new Elements(document, scan, this.#entities)
  }

  run(): void {
    const text = this.#text
    const elements = this.#elements
    const firstReference = this.#scan.references.length
    let index = 0
    while (index !== STOP && index < text.length) {
      const atEndTag = text.charCodeAt(index) === 0x3c && text.charCodeAt(index + 1) === 0x2f
      if (!atEndTag && this.#maySkip()) index = past(SKIP_PLAIN, text, index)
      let next = text.charCodeAt(index) === 0x3c ? index : text.indexOf('<', index)
      if (next === -1) next = text.length
      if (next > index) this.#characters(index, next)
      index = next < text.length ? this.#markup(next) : next
    }
    if (index !== STOP && elements.ancestors.length > 0) this.#truncated(text.length, `<${elements.current.name}>`)
    else if (index !== STOP && !this.#hasRoot && text.trim() !== '') {
      this.#fault(0, 'malformed-xml', 'it has no root element, so it is not XML')
    }
    while (elements.ancestors.length > 0) elements.abandon()
    elements.finish(firstReference)
    if (this.#entities.exhausted) {
      this.#fault(
        0,
        'too-large',
        `its entities expand to more than ${MAX_EXPANSION / 1e6} million characters; the rest were not expanded`,
      )
    }
  }

  #maySkip(): boolean {
    const { current, ancestors } = this.#elements
    const depth = ancestors.length
    return current.content === undefined && depth > 0 && depth < MAX_DEPTH && !this.#entities.holdsMarkup
  }

  #characters(start: number, end: number): void {
    this.#elements.text(start, end, 'xml-text')
    if (!this.#entities.holdsMarkup) return
    for (const { written, offset } of this.#entities.withMarkup(start, end)) {
      this.#fault(
        offset,
        'unknown-entity',
        `the entity ${written} holds elements, which were not read; write them in its place`,
      )
    }
  }

  /** Reads what starts with the `<` at `start`, and returns where to go on. */
  #markup(start: number): number {
    const text = this.#text
    const code = text.charCodeAt(start + 1)
    if (code === 0x2f) return this.#endTag(start)
    if (code === 0x3f) return this.#instruction(start)
    if (code === 0x21) return this.#declaration(start)
    NAME_START.lastIndex = start + 1
    if ((code >= 0x61 && code <= 0x7a) || NAME_START.test(text)) return this.#startTag(start)
    this.#characters(start, start + 1)
    return start + 1
  }

  #startTag(start: number): number {
    const tag = this.#tag
    this.#hasRoot = true
    if (!tag.read(start + 1)) return this.#unreadableTag(start, tag.end)
    if (this.#elements.ancestors.length === MAX_DEPTH) {
      return this.#fault(start, 'too-deep', `elements are nested more than ${MAX_DEPTH} deep; the rest was not read`)
    }
    this.#elements.open(tag)
    if (tag.empty) this.#elements.close()
    return tag.end
  }

  #endTag(start: number): number {
    const text = this.#text
    const elements = this.#elements
    const { name } = elements.current
    const end = skipSpace(text, start + 2 + name.length)
    if (name !== '' && text.charCodeAt(end) === 0x3e && text.startsWith(name, start + 2)) {
      elements.close()
      return end + 1
    }
    END_TAG.lastIndex = start + 2
    const closed = END_TAG.exec(text)?.[1]
    if (!closed) return this.#unreadableTag(start, start + 2)
    const next = END_TAG.lastIndex
    if (elements.ancestors.slice(-MAX_UNCLOSED).some((ancestor) => ancestor.name === closed)) {
      while (elements.current.name !== closed) this.#leaveUnclosed(start, closed)
      elements.close()
    }
    return next
  }

  /** An unclosed `<br>` costs nothing. An element that holds a URL, or sets a base or a namespace, may have. */
  #leaveUnclosed(offset: number, closed: string): void {
    const elements = this.#elements
    const { name, kind, scope } = elements.current
    const { rebinds } = elements
    elements.abandon()
    if (kind !== '' || rebinds || scope !== elements.current.scope) {
      this.#fault(offset, 'malformed-xml', `<${name}> is still open at </${closed}>; links in it may be lost or wrong`)
    }
  }

  #unreadableTag(start: number, reached: number): number {
    const next = this.#text.indexOf('<', reached)
    if (next === -1 && !this.#text.includes('>', reached)) return this.#truncated(start, 'a tag')
    this.#fault(start, 'malformed-xml', 'this tag is not well-formed, and was not read; check its quotes and its ">"')
    return next
  }

  #instruction(start: number): number {
    const end = this.#text.indexOf('?>', start + 2)
    if (end === -1) return this.#truncated(start, 'a processing instruction')
    const stylesheet = STYLESHEET.exec(this.#text.slice(start + 2, end))
    if (stylesheet !== null) {
      const quoted = stylesheet[2] as string
      const after = start + 2 + stylesheet[0].length
      const quoting = quoted[0] === '"' ? 'attribute-double' : 'attribute-single'
      const value = this.#entities.decode(after - quoted.length + 1, after - 1, quoting)
      this.#scan.references.push({ kind: 'xml-stylesheet[href]', value, scope: this.#elements.current.scope })
    }
    return end + 2
  }

  #declaration(start: number): number {
    const text = this.#text
    if (text.startsWith('<!--', start)) {
      const end = text.indexOf('-->', start + 4)
      return end === -1 ? this.#truncated(start, 'a comment') : end + 3
    }
    if (text.startsWith(CDATA_OPEN, start)) {
      const end = text.indexOf(CDATA_CLOSE, start)
      this.#elements.text(start + CDATA_OPEN.length, end === -1 ? text.length : end, 'xml-cdata')
      return end === -1 ? this.#truncated(start, 'a CDATA section') : end + CDATA_CLOSE.length
    }
    const end = this.#entities.readDoctype(start + 2)
    return end === -1 ? this.#truncated(start, 'a declaration') : end
  }

  #truncated(offset: number, inside: string): number {
    return this.#fault(
      offset,
      'truncated',
      `the document ends inside ${inside}; it was cut short, or that was never closed`,
    )
  }

  #fault(offset: number, code: string, message: string): typeof STOP {
    this.#scan.faults.push({ offset, code, message })
    return STOP
  }
}

/** Finds the references and anchors in an XML document, given as decoded text. */
export function scanXml(document: Layer, scan: Scan): void {
  new XmlScanner(document, scan).run()
  const rest = scan.faults.splice(MAX_FAULTS)
  if (rest[0] !== undefined) {
    scan.faults.push({ ...rest[0], message: `${rest[0].message} (${rest.length - 1} more faults are not listed)` })
  }
}
