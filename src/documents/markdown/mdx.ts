import { addRange, matchEnd, type Ranges } from './text.js'

const TOKEN = /[{}"'`]|\/\*|(?<![:\\])\/\/.*|\\./g
const TOKEN_CLOSERS: Readonly<Record<string, RegExp>> = {
  '/*': /\*\/|$/g,
  '`': /(?<!\\)`|$/g,
  '"': /(?<!\\)"|$/gm,
  "'": /(?<!\\)'|$/gm,
}
/** An apostrophe inside a word belongs to JSX text. */
const APOSTROPHE = /(?<=\w)'/y
const MODULE_STOP = /\{|(?:\r\n|\r(?!\n)|\n)(?=[ \t]*[\r\n])|$/g
const TAG_NAME = /<\/?(?:[a-z_$][\w$.:-]*|(?=>))/iy
const ELEMENT = /<\/?[a-z][a-z\d-]*[\s/>]/y
const ATTRIBUTE = /\s*[a-z_$][\w$:-]*(?:\s*=\s*(?:"[^"]*"|'[^']*'))?/iy
const COMPUTED_ATTRIBUTE = /\s*(?:[a-z_$][\w$:-]*\s*=\s*)?(?=\{)/iy
const TAG_CLOSE = /\s*\/?>/y

/** Finds where MDX's JavaScript ends in one text, read from left to right. It balances braces and parses nothing. */
export class JavaScript {
  readonly #text: string
  /** No stretch is read twice, which keeps unclosed braces linear. */
  #read = 0

  constructor(text: string) {
    this.#text = text
  }

  /** Where the `{expression}` at `start` ends, or -1. */
  expressionEnd(start: number): number {
    if (start < this.#read) return -1
    const text = this.#text
    let depth = 0
    TOKEN.lastIndex = start
    for (let token = TOKEN.exec(text); token !== null; token = TOKEN.exec(text)) {
      const closer = TOKEN_CLOSERS[token[0]]
      if (token[0] === '{') depth++
      else if (token[0] === '}' && --depth === 0) {
        this.#read = TOKEN.lastIndex
        return this.#read
      } else if (closer !== undefined && matchEnd(APOSTROPHE, text, token.index) === -1) {
        TOKEN.lastIndex = matchEnd(closer, text, TOKEN.lastIndex)
      }
    }
    this.#read = text.length
    return -1
  }

  /** Where the `import` or `export` at `start` ends: at the first blank line outside braces. */
  moduleEnd(start: number): number {
    let end = matchEnd(MODULE_STOP, this.#text, start)
    while (this.#text[end - 1] === '{' && end < this.#text.length) {
      end = matchEnd(MODULE_STOP, this.#text, Math.max(end, this.expressionEnd(end - 1)))
    }
    return end
  }

  /**
   * Where the JSX tag at `start` ends, or -1. What of it is plain HTML goes into `html`:
   * not a computed attribute, and nothing of a component, whose properties can mean anything.
   */
  tagEnd(start: number, html: Ranges): number {
    const text = this.#text
    let index = matchEnd(TAG_NAME, text, start)
    const plain: Ranges = [start]
    while (index !== -1) {
      const end = matchEnd(TAG_CLOSE, text, index)
      if (end !== -1) {
        if (matchEnd(ELEMENT, text, start) === -1) return end
        plain.push(end)
        for (let at = 0; at < plain.length; at += 2) addRange(html, plain[at] as number, plain[at + 1] as number)
        return end
      }
      const brace = matchEnd(COMPUTED_ATTRIBUTE, text, index)
      const next = brace === -1 ? matchEnd(ATTRIBUTE, text, index) : this.expressionEnd(brace)
      if (brace !== -1) plain.push(index, next)
      index = next
    }
    return -1
  }
}
