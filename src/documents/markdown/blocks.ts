import { excerpt, type Layer, rootOffset, verbatim } from '../layer.js'
import type { Scan } from '../scan.js'
import { type Container, continueContainer, isThematicBreak, openAdmonition, openContainer } from './containers.js'
import { htmlBlockCloser } from './html.js'
import { Line } from './line.js'
import { readDefinition } from './links.js'
import { JavaScript } from './mdx.js'
import { cells, opensTable } from './tables.js'
import { addRange, joined, matchEnd, type Ranges } from './text.js'

const MAX_DEPTH = 256

const PREAMBLE = /\ufeff?(?:(---|\+\+\+)[ \t]*(?=[\r\n])[\s\S]*?[\r\n]\1[ \t]*(?:\r\n?|\n|$))?/y
/** A line that starts with anything else can only be text. */
const MAY_OPEN_BLOCK = /[-#`~*+_=<>[|:{!?\d]|(?:import|export) /y
const ATX_OPENING = /^#{1,6}(?:[ \t]+|$)/
const PYTHON_ATX_OPENING = /^#{1,6}[ \t]*/
const ATX_CLOSING = /(?<![^ \t])#+[ \t]*$/
const FENCE = /^(?:```+(?=[^`]*$)|~~~+)/
const CLOSING_FENCE = /^(?:`+|~+)[ \t]*$/
const SETEXT_UNDERLINE = /^(?:=+|-+)[ \t]*$/
const AFTER_JSX = /[ \t]*(?:[\r\n<{]|$)/y

/** A leaf block that can hold a reference. The content of a definition is its destination. */
export interface Block {
  readonly type: 'text' | 'heading' | 'html' | 'definition'
  readonly content: Layer
}

export interface Outline {
  readonly blocks: Block[]
  /** The normalized labels of link and footnote definitions. */
  readonly labels: Set<string>
  readonly footnotes: Set<string>
}

export interface BlockOptions {
  readonly mdx: boolean
  readonly python: boolean
  /** Whether a paragraph or cell is worth keeping. Most are not, and a block costs far more than its text. */
  readonly matters: (text: string) => boolean
}

/** The leaf block that the next line may continue. */
type Leaf =
  | { readonly type: 'paragraph'; readonly lines: Ranges; last: number; lastIndent: number }
  | { readonly type: 'html'; readonly lines: Ranges; readonly closer: RegExp }
  | { readonly type: 'jsx'; readonly lines: Ranges; readonly end: number }
  | { readonly type: 'fence'; readonly marker: string }
  | { readonly type: 'table' }

/** The first phase of CommonMark's parsing strategy (its appendix), keeping a list of leaves and no tree. */
class BlockReader {
  readonly #outline: Outline = { blocks: [], labels: new Set(), footnotes: new Set() }
  readonly #document: Layer
  readonly #line: Line
  readonly #javaScript: JavaScript | undefined
  readonly #python: boolean
  readonly #matters: BlockOptions['matters']
  readonly #codeIndent: number
  readonly #containers: Container[] = []
  #leaf: Leaf | undefined

  constructor(document: Layer, { mdx, python, matters }: BlockOptions) {
    this.#matters = matters
    this.#python = python
    this.#document = document
    this.#line = new Line(document.text, matchEnd(PREAMBLE, document.text, 0))
    this.#javaScript = mdx ? new JavaScript(document.text) : undefined
    this.#codeIndent = mdx ? Number.POSITIVE_INFINITY : 4
  }

  read(faults: Scan['faults']): Outline {
    const line = this.#line
    const containers = this.#containers
    while (line.advance()) {
      let depth = 0
      while (depth < containers.length && continueContainer(containers[depth] as Container, line, this.#codeIndent))
        depth++
      if (depth === containers.length && this.#continueVerbatim()) continue
      if (this.#readLine(depth)) continue
      const message = `quotes and lists are nested more than ${MAX_DEPTH} deep; the rest was not read`
      faults.push({ offset: rootOffset(this.#document, line.first), code: 'too-deep', message })
      break
    }
    this.#close(0)
    return this.#outline
  }

  /** Gives the line to an open block in which no other can start. Returns whether there is one. */
  #continueVerbatim(): boolean {
    const leaf = this.#leaf
    const line = this.#line
    if (leaf === undefined || leaf.type === 'paragraph' || leaf.type === 'table') return false
    let isLast: boolean
    if (leaf.type === 'fence') {
      isLast = line.indent < this.#codeIndent && line.rest.startsWith(leaf.marker) && CLOSING_FENCE.test(line.rest)
    } else {
      addRange(leaf.lines, line.start, line.next)
      isLast = leaf.type === 'jsx' ? line.next >= leaf.end : leaf.closer.test(line.rest)
    }
    if (isLast) this.#close(this.#containers.length)
    return true
  }

  /** Reads a line that continued `matched` containers. Returns false if it nests too deep. */
  #readLine(matched: number): boolean {
    const line = this.#line
    let depth = matched
    while (line.indent < this.#codeIndent && matchEnd(MAY_OPEN_BLOCK, this.#document.text, line.first) !== -1) {
      const interrupts = this.#leaf?.type === 'paragraph' && depth === this.#containers.length
      const container =
        openContainer(line, interrupts, this.#codeIndent) ?? (this.#python ? openAdmonition(line) : undefined)
      if (container === undefined) {
        if ((interrupts && this.#convertParagraph()) || this.#openLeaf(depth)) return true
        break
      }
      this.#close(depth)
      depth = this.#containers.push(container)
      if (depth > MAX_DEPTH) return false
      if (container.footnote !== undefined) this.#outline.footnotes.add(container.footnote)
    }
    const leaf = this.#leaf
    if (leaf?.type === 'paragraph' && !line.isBlank) {
      addRange(leaf.lines, line.first, line.next)
      leaf.last = line.first
      leaf.lastIndent = line.indent
    } else if (line.isBlank || line.indent >= this.#codeIndent) this.#close(depth)
    else if (leaf?.type === 'table' && depth === this.#containers.length) this.#addRow(line.first, line.rest)
    else this.#openParagraph(depth)
    return true
  }

  #openParagraph(depth: number): void {
    const { first, next } = this.#line
    this.#close(depth)
    this.#leaf = { type: 'paragraph', lines: [first, next], last: first, lastIndent: 0 }
  }

  /** Turns the open paragraph into a heading, or its last line into a table's header, if this line says so. */
  #convertParagraph(): boolean {
    const { rest } = this.#line
    const { lines, last, lastIndent } = this.#leaf as Leaf & { type: 'paragraph' }
    const depth = this.#containers.length
    if (SETEXT_UNDERLINE.test(rest)) {
      this.#leaf = undefined
      if (!this.#addParagraph(lines, 'heading') && !isThematicBreak(rest)) this.#openParagraph(depth)
      return true
    }
    const header = this.#document.text.slice(last, lines.at(-1))
    if (lastIndent >= this.#codeIndent || !opensTable(header, rest)) return false
    lines[lines.length - 1] = last
    this.#close(depth)
    this.#addRow(last, header)
    this.#leaf = { type: 'table' }
    return true
  }

  /** Starts the leaf block, other than a paragraph, that the line opens. Returns whether there is one. */
  #openLeaf(depth: number): boolean {
    const { rest, first } = this.#line
    const heading = (this.#python ? PYTHON_ATX_OPENING : ATX_OPENING).exec(rest)?.[0].length
    if (heading !== undefined) {
      this.#close(depth)
      this.#add(
        'heading',
        verbatim(this.#document, first + heading, rest.slice(heading).replace(ATX_CLOSING, ''), 'none'),
      )
      return true
    }
    const marker = FENCE.exec(rest)?.[0]
    const leaf: Leaf | undefined = marker === undefined ? this.#markup(rest) : { type: 'fence', marker }
    if (leaf === undefined && !isThematicBreak(rest)) return this.#skipModule(depth)
    this.#close(depth)
    this.#leaf = leaf
    if (marker === undefined) this.#continueVerbatim()
    return true
  }

  /** The block of HTML or JSX that the line opens. */
  #markup(rest: string): Leaf | undefined {
    if (rest[0] !== '<' && rest[0] !== '{') return undefined
    const javaScript = this.#javaScript
    if (javaScript === undefined || rest.startsWith('<!--')) {
      const closer = htmlBlockCloser(rest, this.#leaf?.type === 'paragraph')
      return closer && { type: 'html', lines: [], closer }
    }
    const { first } = this.#line
    const end = rest[0] === '{' ? javaScript.expressionEnd(first) : javaScript.tagEnd(first, [])
    return end === -1 || matchEnd(AFTER_JSX, this.#document.text, end) === -1
      ? undefined
      : { type: 'jsx', lines: [], end }
  }

  /** Passes over MDX's `import` or `export`, which stands only at the very start of a line. */
  #skipModule(depth: number): boolean {
    const line = this.#line
    const mayStart = depth === 0 && line.indent === 0 && this.#leaf?.type !== 'paragraph'
    if (this.#javaScript === undefined || !mayStart || !/^(?:import|export) /.test(line.rest)) return false
    this.#close(0)
    line.next = this.#javaScript.moduleEnd(line.first)
    return true
  }

  /** Ends the open leaf, and every container past the first `depth`. */
  #close(depth: number): void {
    const leaf = this.#leaf
    this.#leaf = undefined
    if (depth < this.#containers.length) this.#containers.length = depth
    if (leaf?.type === 'paragraph') this.#addParagraph(leaf.lines, 'text')
    else if (leaf?.type === 'html') this.#add('html', joined(this.#document, leaf.lines, 'markdown-html'))
    else if (leaf?.type === 'jsx') this.#add('text', joined(this.#document, leaf.lines, 'none'))
  }

  /** Adds the definitions that a paragraph starts with, then the rest of it. Returns whether there is a rest. */
  #addParagraph(lines: Ranges, type: Block['type']): boolean {
    const content = joined(this.#document, lines, 'none')
    let start = 0
    for (let found = readDefinition(content, 0); found !== undefined; found = readDefinition(content, start)) {
      this.#outline.labels.add(found.label)
      this.#add('definition', found.destination)
      start = found.end
    }
    if (start === content.text.length) return false
    this.#add(type, start === 0 ? content : excerpt(content, start, content.text.length, 'none'))
    return true
  }

  #addRow(start: number, row: string): void {
    for (const { offset, text } of cells(row))
      this.#add('text', verbatim(this.#document, start + offset, text, 'markdown-cell'))
  }

  #add(type: Block['type'], content: Layer): void {
    if (type !== 'text' || this.#matters(content.text)) this.#outline.blocks.push({ type, content })
  }
}

/** Divides a document into the blocks that can hold references, leaving out front matter and code. */
export function readBlocks(document: Layer, options: BlockOptions, faults: Scan['faults']): Outline {
  return new BlockReader(document, options).read(faults)
}
