import { badUrlEnd, CSS_ESCAPES, nameEnd, nameStart, stringEnd, urlEnd, whitespaceEnd } from './css-tokens.js'
import { excerpt, type Layer, type Quoting } from './layer.js'
import type { Scan, Scope } from './scan.js'
import { after, past } from './search.js'

/** Without one of these a sheet holds no reference. */
const MAY_HOLD_URL = /[(@]/
/** Up to what may start a string, comment, escape, at-rule or function. */
const PLAIN = /[^"'/<\\@(]*/y
/** In a prelude or a function, also up to what may end it. */
const PLAIN_INSIDE = /[^"'/<\\@();{}]*/y
const IDENTIFIER_START = /--|-?(?:[a-zA-Z_\0\x80-\uffff]|\\(?![\n\r\f]))/y

/** The functions whose string arguments are URLs (CSS Values 4 §4.5, CSS Images 4 §2). */
const KIND_OF_FUNCTION: ReadonlyMap<string, string> = new Map([
  ['url', 'url()'],
  ['src', 'src()'],
  ['image', 'image()'],
  ['image-set', 'image-set()'],
  ['-webkit-image-set', 'image-set()'],
])

/** Goes from one token that matters to the next (CSS Syntax 3 §4.3.1). Each step returns where to go on. */
class CssScanner {
  readonly #sheet: Layer
  readonly #found: (kind: string, value: Layer) => void
  /** The kind of each open function or parenthesis. Those that neither hold URLs nor lie in one that does are left out. */
  readonly #functions: (string | undefined)[] = []
  /** A prelude's URLs are names or conditions (@namespace, @supports), except for the first of an @import. */
  #prelude: 'import' | 'other' | undefined

  constructor(sheet: Layer, found: (kind: string, value: Layer) => void) {
    this.#sheet = sheet
    this.#found = found
  }

  run(): void {
    const { text } = this.#sheet
    // A byte-order mark would be taken for the start of an identifier.
    let index = text.startsWith('\ufeff') ? 1 : 0
    while (index < text.length) {
      const mark = past(this.#isInside ? PLAIN_INSIDE : PLAIN, text, index)
      index = mark < text.length ? this.#token(text, index, mark) : mark
    }
  }

  get #isInside(): boolean {
    return this.#prelude !== undefined || this.#functions.length > 0
  }

  /** Reads the token that has a character at `mark`, and starts no earlier than `floor`. */
  #token(text: string, floor: number, mark: number): number {
    switch (text[mark]) {
      case '"':
      case "'":
        return this.#string(text, mark)
      case '/':
        return text.startsWith('/*', mark) ? after(text, '*/', mark + 2) : mark + 1
      case '<':
        return mark + (text.startsWith('<!--', mark) ? 4 : 1)
      case '@':
        return this.#atKeyword(text, mark + 1)
      case '(':
        return this.#open(text, nameStart(text, floor, mark), mark)
      case '\\': {
        const end = nameEnd(text, mark)
        return text[end] === '(' ? this.#open(text, nameStart(text, floor, mark), end) : Math.max(end, mark + 1)
      }
      case ')':
        this.#functions.pop()
        return mark + 1
      default:
        this.#prelude = undefined
        this.#functions.length = 0
        return mark + 1
    }
  }

  #name(start: number, end: number): string {
    const written = this.#sheet.text.slice(start, end)
    return (written.includes('\\') ? excerpt(this.#sheet, start, end, 'none', CSS_ESCAPES).text : written).toLowerCase()
  }

  #atKeyword(text: string, start: number): number {
    if (past(IDENTIFIER_START, text, start) === start) return start
    const end = nameEnd(text, start)
    this.#prelude = this.#name(start, end) === 'import' ? 'import' : 'other'
    this.#functions.length = 0
    return end
  }

  /** Reads a parenthesis and the name before it, which after a `#` is no function's. */
  #open(text: string, start: number, parenthesis: number): number {
    const kind = start > 0 && text[start - 1] === '#' ? undefined : KIND_OF_FUNCTION.get(this.#name(start, parenthesis))
    if (kind === 'url()') {
      const first = whitespaceEnd(text, parenthesis + 1)
      if (text[first] !== '"' && text[first] !== "'") return this.#url(text, first)
    }
    if (kind !== undefined || this.#isInside) this.#functions.push(kind)
    return parenthesis + 1
  }

  #url(text: string, start: number): number {
    const end = urlEnd(text, start)
    const close = whitespaceEnd(text, end)
    if (close < text.length && text[close] !== ')') return badUrlEnd(text, close) + 1
    this.#add('url()', start, end, 'css-url')
    return close + 1
  }

  #string(text: string, quote: number): number {
    const end = stringEnd(text, quote)
    if (end < text.length && '\n\r\f'.includes(text[end] as string)) this.#functions.length = 0
    else {
      const kind = this.#prelude === 'import' && this.#functions.length === 0 ? '@import' : this.#functions.at(-1)
      if (kind !== undefined) this.#add(kind, quote + 1, end, text[quote] === '"' ? 'css-double' : 'css-single')
    }
    return end + 1
  }

  #add(kind: string, start: number, end: number, quoting: Quoting): void {
    if (this.#prelude === 'other') return
    const value = excerpt(this.#sheet, start, end, quoting, CSS_ESCAPES)
    // An empty URL stands for no resource at all (CSS Values 4 §4.5.2).
    if (value.text !== '') this.#found(this.#prelude === 'import' ? '@import' : kind, value)
    if (this.#prelude === 'import') this.#prelude = 'other'
  }
}

/** Finds the references in a style sheet or a list of declarations. `holder` names the markup around it, if any. */
export function scanCss(sheet: Layer, scan: Scan, scope?: Scope, holder = ''): void {
  if (!MAY_HOLD_URL.test(sheet.text)) return
  new CssScanner(sheet, (kind, value) => {
    scan.references.push({ kind: holder === '' ? kind : `${holder} ${kind}`, value, scope })
  }).run()
}
