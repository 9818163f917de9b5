import { scanCss } from '../css.js'
import { attributeValue, type ElementContext, scanElement } from '../html/element.js'
import { scanHtml } from '../html/scanner.js'
import { type Layer, type Quoting, rootOffset } from '../layer.js'
import type { Reference, Scan, Scope } from '../scan.js'
import type { Entities } from './entities.js'
import { Namespaces } from './namespaces.js'
import type { StartTag } from './tag.js'
import { fromBase64, Texts, trimmed } from './text.js'
import {
  BY_ROOT,
  CDF,
  type Content,
  MATHML,
  SVG,
  UNKNOWN,
  type Vocabulary,
  vocabularyOf,
  XHTML,
  XLINK,
} from './vocabularies.js'

export interface OpenElement {
  readonly name: string
  readonly kind: string
  content: Content | undefined
  readonly scope: Scope
  /** The scope that an XHTML `<base>` sets: the document's, or that of one piece of a feed's content. */
  readonly page: Scope
  readonly anchors: string[]
  readonly namespaceMark: number
}

/** Follows the open elements, and collects the references in their attributes and text. */
export class Elements implements ElementContext {
  readonly scan: Scan
  scope: Scope = { base: undefined, parent: undefined }
  anchors: string[]
  /** The innermost open element, or a stand-in for the document. */
  current: OpenElement
  /** What encloses `current`, outermost first. */
  readonly ancestors: OpenElement[] = []
  readonly #entities: Entities
  readonly #texts: Texts
  readonly #namespaces = new Namespaces()
  #noNamespace: Vocabulary = UNKNOWN
  #pieces: Layer[] = []

  constructor(document: Layer, scan: Scan, entities: Entities) {
    this.scan = scan
    this.anchors = scan.anchors
    this.#entities = entities
    this.#texts = new Texts(document, entities)
    const { scope, anchors } = this
    this.current = { name: '', kind: '', content: undefined, scope, page: scope, anchors, namespaceMark: 0 }
  }

  /** Whether the current element declares a namespace. */
  get rebinds(): boolean {
    return this.#namespaces.mark > this.current.namespaceMark
  }

  open(tag: StartTag): void {
    const parent = this.current
    if (this.#pieces.length > 0) this.#flush()
    if (parent.content === 'url') parent.content = undefined
    const namespaceMark = this.#namespaces.mark
    if (this.ancestors.push(parent) === 1) {
      this.#noNamespace = BY_ROOT.get(tag.qualifiedName) ?? UNKNOWN
      this.#namespaces.bind('', this.#noNamespace)
    }
    this.scope = parent.scope
    this.anchors = parent.anchors
    if (tag.usesNamespaces) this.#readNamespaces(tag)
    const vocabulary = this.#namespaces.get(tag.prefix)
    const rule = vocabulary.get(tag.name)
    if (vocabulary === CDF) this.#setBase('BASE', attributeValue(tag, 'BASE'))
    if (vocabulary === XHTML || vocabulary === SVG || vocabulary === MATHML)
      scanElement(tag, vocabulary !== XHTML, this)
    else if (tag.attributeCount > 0) this.#readAttributes(tag, rule?.attributes)

    let { page } = parent
    let { scope, anchors } = this
    if (vocabulary === XHTML && tag.name === 'template') {
      // A template's content is not in the document (HTML §4.12.3).
      anchors = []
      page = { base: undefined, parent: undefined }
    } else if (vocabulary === XHTML && tag.name === 'base' && page.base === undefined) {
      const value = attributeValue(tag, 'href')
      if (value !== undefined) page.base = { kind: 'base[href]', value, scope: page.parent }
    }
    const content = rule?.content?.(tag)
    if (content === 'html' || content === 'xhtml' || content === 'base64') {
      page = scope = { base: undefined, parent: scope }
      // Feeds often hold HTML elements without saying whose they are.
      if (tag.prefix === '' || this.#namespaces.get('') === this.#noNamespace) this.#namespaces.bind('', XHTML)
    }
    this.current = { name: tag.qualifiedName, kind: rule?.kind ?? '', content, scope, page, anchors, namespaceMark }
  }

  text(start: number, end: number, quoting: Quoting): void {
    const { content } = this.current
    if (content !== undefined && content !== 'xhtml') this.#pieces.push(this.#entities.decode(start, end, quoting))
  }

  close(): void {
    if (this.#pieces.length > 0) this.#flush()
    this.#namespaces.restore(this.current.namespaceMark)
    this.current = this.ancestors.pop() as OpenElement
  }

  /** Closes an element whose end is lost. A URL in it may be only the start of one, and is not kept. */
  abandon(): void {
    if (this.current.content === 'url' || this.current.content === 'css') this.#pieces.length = 0
    this.close()
  }

  scanNested(html: Layer): void {
    scanHtml(html, { ...this.scan, anchors: [] }, { base: undefined, parent: this.scope })
  }

  /** Settles where references were written, and turns those that lack an entity into faults. */
  finish(firstReference: number): void {
    if (!this.#texts.irregular && !this.#entities.incomplete) return
    const usable = new Map<Scope, boolean>()
    const isUsable = (scope: Scope | undefined): boolean => {
      if (scope === undefined) return true
      if (!usable.has(scope)) {
        scope.base &&= this.#placed(scope.base)
        const whole =
          scope.base === undefined || this.#isWhole(scope.base.value, 'the links under this base were not read')
        usable.set(scope, isUsable(scope.parent) && whole)
      }
      return usable.get(scope) as boolean
    }
    for (const found of this.scan.references.splice(firstReference)) {
      const reference = this.#placed(found)
      if (isUsable(reference.scope) && this.#isWhole(reference.value, 'this link was not read')) {
        this.scan.references.push(reference)
      }
    }
  }

  #placed(reference: Reference): Reference {
    return { ...reference, value: this.#texts.place(reference.value) }
  }

  #isWhole(value: Layer, consequence: string): boolean {
    const cause = this.#entities.missingFrom(value.text)
    if (cause === undefined) return true
    this.scan.faults.push({ offset: rootOffset(value, 0), code: 'unknown-entity', message: `${cause}; ${consequence}` })
    return false
  }

  /** Takes the declarations, then gives XLink's `href` its customary prefix. */
  #readNamespaces(tag: StartTag): void {
    const { attributes, attributeCount } = tag
    for (let index = 0; index < attributeCount; index++) {
      const name = attributes[index] as string
      if (name !== 'xmlns' && !name.startsWith('xmlns:')) continue
      const value = tag.value(index)
      this.#isWhole(value, 'the links in this namespace were not read')
      this.#namespaces.bind(
        name.slice('xmlns:'.length),
        value.text === '' ? this.#noNamespace : vocabularyOf(value.text),
      )
    }
    for (let index = 0; index < attributeCount; index++) {
      const name = attributes[index] as string
      if (name === 'xml:id') this.anchors.push(tag.value(index).text.trim())
      else if (name.endsWith(':href')) {
        attributes[index] = this.#namespaces.get(name.slice(0, -':href'.length)) === XLINK ? 'xlink:href' : ''
      }
    }
    this.#setBase('xml:base', attributeValue(tag, 'xml:base'))
  }

  /** A base holds for its own element's other attributes too (XML Base §4.3). */
  #setBase(kind: string, value: Layer | undefined): void {
    const parent = this.scope
    if (value !== undefined) this.scope = { base: { kind, value, scope: parent }, parent }
  }

  #readAttributes(tag: StartTag, kinds: ReadonlyMap<string, string> | undefined): void {
    for (let index = 0; index < tag.attributeCount; index++) {
      const name = tag.attributes[index] as string
      const kind = name === 'xlink:href' ? `${tag.name}[${name}]` : kinds?.get(name)
      if (kind !== undefined) this.scan.references.push({ kind, value: tag.value(index), scope: this.scope })
      else if (name === 'id') {
        const anchor = tag.value(index).text
        if (anchor !== '') this.anchors.push(anchor)
      }
    }
  }

  #flush(): void {
    const text = this.#texts.join(this.#pieces)
    this.#pieces = []
    if (text === undefined) return
    const { content, kind, scope } = this.current
    if (content === 'url') this.scan.references.push({ kind, value: trimmed(text), scope })
    else if (content === 'css') scanCss(text, this.scan, scope, kind)
    else if (content === 'base64') this.#readBase64(trimmed(text), scope)
    // To XML, the ids in escaped HTML are only text.
    else if (text.text.includes('<')) scanHtml(text, { ...this.scan, anchors: [] }, scope)
  }

  #readBase64(encoded: Layer, scope: Scope): void {
    const html = fromBase64(encoded)
    if (html === undefined) {
      const message = 'this content is not the base64 that it claims to be; its links were not read'
      this.scan.faults.push({ offset: rootOffset(encoded, 0), code: 'malformed-xml', message })
      return
    }
    const references: Reference[] = []
    scanHtml(html, { ...this.scan, references, anchors: [] }, scope)
    const placed = (found: Reference): Reference => ({ ...found, value: this.#texts.placeAt(found.value, encoded) })
    scope.base &&= placed(scope.base)
    for (const reference of references) this.scan.references.push(placed(reference))
  }
}
