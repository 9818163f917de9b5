import { scanCss } from '../css.js'
import { type Escapes, excerpt, type Layer, rootOffset, verbatim } from '../layer.js'
import type { Scan, Scope } from '../scan.js'
import { after, past } from '../search.js'
import { attributeValue, type ElementContext, scanElement } from './element.js'
import { ForeignContent } from './foreign.js'
import { commentEnd, rawTextEnd, SKIP, SKIP_SHAPES } from './skip.js'
import { HTML_ESCAPES, TagReader } from './tag.js'

const MAX_SRCDOC_DEPTH = 32
const UNQUOTED_VALUE = /[^ \t\n\f\r>]*/y

/** The text of an SVG `<style>` is ordinary text: it can have character references and CDATA sections. */
const FOREIGN_TEXT_ESCAPES: Escapes = {
  pattern: new RegExp(`<!\\[CDATA\\[|\\]\\]>|${HTML_ESCAPES.pattern.source}`, 'gi'),
  decode: (written, offset) => (/^[<\]]/.test(written) ? '' : HTML_ESCAPES.decode(written, offset)),
}

function isAsciiAlpha(code: number): boolean {
  return ((code | 0x20) - 0x61) >>> 0 < 26
}

/** Follows HTML's tokenizer (§13.2.5) from tag to tag, and builds no tree. */
class HtmlScanner implements ElementContext {
  readonly scan: Scan
  readonly scope: Scope
  anchors: string[]
  readonly #layer: Layer
  readonly #depth: number
  readonly #tag: TagReader
  readonly #foreign = new ForeignContent()
  #openTemplates = 0

  constructor(layer: Layer, scan: Scan, scope: Scope, depth: number) {
    this.scan = scan
    this.scope = scope
    this.anchors = scan.anchors
    this.#layer = layer
    this.#depth = depth
    this.#tag = new TagReader(layer)
  }

  run(): void {
    const { text } = this.#layer
    let index = 0
    while (index !== -1) {
      index = this.#foreign.current === undefined ? this.#skip(text, index) : after(text, '<', index) - 1
      if (index >= text.length - 1) return
      index = this.#markup(text, index + 1)
    }
  }

  scanNested(html: Layer): void {
    if (this.#depth < MAX_SRCDOC_DEPTH) {
      // The frame's anchors are its own. Its base falls back to this document's (HTML §2.4.3).
      new HtmlScanner(
        html,
        { ...this.scan, anchors: [] },
        { base: undefined, parent: this.scope },
        this.#depth + 1,
      ).run()
    } else {
      const message = `srcdoc is nested more than ${MAX_SRCDOC_DEPTH} deep; what lies deeper was not read`
      this.scan.faults.push({ offset: rootOffset(html, 0), code: 'too-deep', message })
    }
  }

  /** Goes to the next markup that needs the tokenizer, and collects the simple links and anchors on the way. */
  #skip(text: string, start: number): number {
    let index = past(SKIP, text, start)
    while (index < text.length && text.charCodeAt(index) !== 0x3c) {
      SKIP.lastIndex = index
      if (!SKIP.test(text)) return text.lastIndexOf('<', index)
      this.#simpleValue(text, index)
      index = SKIP.lastIndex
    }
    return index
  }

  #simpleValue(text: string, start: number): void {
    const before = text[start - 1] as string
    const quoted = before !== '='
    const written = text.slice(start, quoted ? text.indexOf(before, start) : past(UNQUOTED_VALUE, text, start))
    // The last letter of `id` or of `href`.
    if ((text.charCodeAt(start - (quoted ? 3 : 2)) | 0x20) === 0x64) this.anchors.push(written)
    else {
      const quoting = before === '"' ? 'attribute-double' : quoted ? 'attribute-single' : 'attribute-unquoted'
      const value = verbatim(this.#layer, start, written, quoting)
      this.scan.references.push({ kind: 'a[href]', value, scope: this.scope })
    }
  }

  /** Reads what follows a `<`. Returns where to go on, or -1 if the text ends inside a tag. */
  #markup(text: string, start: number): number {
    const code = text.charCodeAt(start)
    if (isAsciiAlpha(code)) return this.#startTag(text, start)
    if (code === 0x2f && isAsciiAlpha(text.charCodeAt(start + 1))) return this.#endTag(start + 1)
    if (text.startsWith('!--', start)) return commentEnd(text, start + 3)
    const inForeign = this.#foreign.current?.holdsHtml === false
    if (inForeign && text.startsWith('![CDATA[', start)) return after(text, ']]>', start)
    // A doctype and a bogus comment both run to the next ">".
    return code === 0x21 || code === 0x3f || code === 0x2f ? after(text, '>', start) : start
  }

  #startTag(text: string, start: number): number {
    const tag = this.#tag
    const end = tag.read(start)
    if (end === -1) return end
    const inHtml = this.#foreign.current === undefined
    const foreign = this.#foreign.start(tag)
    if (!foreign && tag.name === 'image') tag.name = 'img'
    scanElement(tag, foreign, this)
    const { name } = tag
    if (name === 'a') return end
    if (name === 'style' && !(foreign && tag.selfClosing)) return this.#style(text, end, foreign)
    if (foreign) return inHtml && name === 'svg' && !tag.selfClosing ? past(SKIP_SHAPES, text, end) : end
    if (name === 'base' && this.#openTemplates === 0 && this.scope.base === undefined) {
      const value = attributeValue(tag, 'href')
      if (value !== undefined) this.scope.base = { kind: 'base[href]', value, scope: this.scope.parent }
    } else if (name === 'template' && this.#openTemplates++ === 0) {
      // A template's content is not in the document, so no fragment finds it (HTML §4.12.3).
      this.anchors = []
    }
    return rawTextEnd(text, end, name)
  }

  #style(text: string, start: number, foreign: boolean): number {
    const end = foreign ? foreignTextEnd(text, start) : rawTextEnd(text, start, 'style')
    const sheet = foreign
      ? excerpt(this.#layer, start, end, 'foreign-text', FOREIGN_TEXT_ESCAPES)
      : excerpt(this.#layer, start, end, 'none')
    scanCss(sheet, this.scan, this.scope, 'style')
    return end
  }

  #endTag(start: number): number {
    const end = this.#tag.read(start)
    const { name } = this.#tag
    if (this.#foreign.current !== undefined) this.#foreign.end(name)
    if (name === 'template' && this.#openTemplates > 0 && --this.#openTemplates === 0) this.anchors = this.scan.anchors
    return end
  }
}

/** Where the next markup other than a CDATA section starts. */
function foreignTextEnd(text: string, start: number): number {
  const markup = /<(?:!\[CDATA\[|[a-z/!?])/gi
  markup.lastIndex = start
  for (let mark = markup.exec(text); mark !== null; mark = markup.exec(text)) {
    if (mark[0] !== '<![CDATA[') return mark.index
    markup.lastIndex = after(text, ']]>', mark.index)
  }
  return text.length
}

/** Finds the references and anchors in HTML. Its first `<base href>` becomes the base of `scope`. */
export function scanHtml(html: Layer, scan: Scan, scope: Scope = { base: undefined, parent: undefined }): void {
  new HtmlScanner(html, scan, scope, 0).run()
}
