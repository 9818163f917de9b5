import type { Layer, Quoting } from '../layer.js'
import { CDATA_CLOSE, CDATA_OPEN } from '../xml/text.js'
import { canEncode } from './encode.js'

interface Escaping {
  /** What would end the context or be read as an escape. */
  readonly special: RegExp
  /** Writes any one character in ASCII. */
  readonly write: (character: string) => string
}

const ENTITIES: Readonly<Record<string, string>> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' }

const entity = (character: string): string => ENTITIES[character] ?? `&#${character.codePointAt(0)};`
const markdown = (character: string): string => (/[\\()<>|]/.test(character) ? `\\${character}` : entity(character))

/** A CDATA section has no escapes, so it is closed and another opened (XML §2.7). */
function cdata(character: string): string {
  return CDATA_CLOSE + (character === '>' ? `${CDATA_OPEN}>` : entity(character) + CDATA_OPEN)
}

/** CSS Syntax 3 §4.3.7. `<` goes by number, so that no `</style` is left for HTML to see. */
function css(character: string): string {
  return /["'()\\ ]/.test(character) ? `\\${character}` : `\\${character.codePointAt(0)?.toString(16)} `
}

const ESCAPINGS: Readonly<Partial<Record<Quoting, Escaping>>> = {
  'attribute-double': { special: /["&<>\t\n\f\r]/g, write: entity },
  'attribute-single': { special: /['&<>\t\n\f\r]/g, write: entity },
  'attribute-unquoted': { special: /["'&<>=` \t\n\f\r]/g, write: entity },
  'css-double': { special: /["\\<\n\f\r]/g, write: css },
  'css-single': { special: /['\\<\n\f\r]/g, write: css },
  'css-url': { special: /["'()\\<\x7f]|[^!-\uffff]/g, write: css },
  // A backtick could close a code span opened before the link, and a backslash would not stop it.
  'markdown-angle': { special: /[\\<>`\n\r]|&(?=#?\w*(?:;|$))/g, write: markdown },
  // Parentheses that pair up can stay (CommonMark §6.3).
  'markdown-bare': {
    special: /[\\<`\x7f]|[^!-\uffff]|&(?=#?\w*(?:;|$))|\((?![^()]*\))|\)(?<!\([^()]*\))/g,
    write: markdown,
  },
  'xml-text': { special: /[&<>\r]/g, write: entity },
  'xml-cdata': { special: /(?<=\]\])>|\r/g, write: cdata },
}

/** What a context cannot hold and has no escape for, so that a layer inside it has to write it some other way. */
const BARRED: Readonly<Partial<Record<Quoting, string>>> = {
  'foreign-text': '&<>',
  'markdown-html': '`',
  'markdown-cell': '|',
}

const NOT_ALPHANUMERIC = /[^a-z\d]/giu

/**
 * Whether a layer or one around it has an escape for every character, and a test for the characters
 * that need one because the encoding or a context cannot hold them.
 */
export function limitsAround(value: Layer, encoding: string): [boolean, (character: string) => boolean] {
  let escapes = false
  let barred = ''
  for (let layer: Layer | undefined = value; layer !== undefined; layer = layer.parent) {
    // Leaving a CDATA section for one character is a last resort.
    if (ESCAPINGS[layer.quoting] !== undefined && layer.quoting !== 'xml-cdata') escapes = true
    barred += BARRED[layer.quoting] ?? ''
  }
  return [escapes, (character) => barred.includes(character) || !canEncode(character, encoding)]
}

/** Escapes a new piece of `value` for each layer around it, from the inside out. */
export function escapeThrough(value: Layer, piece: string, encoding: string): string {
  let text = piece
  for (let layer = value; layer.parent !== undefined; layer = layer.parent) {
    const escaping = ESCAPINGS[layer.quoting]
    if (escaping === undefined) continue
    const { special, write } = escaping
    text = text.replace(special, write)
    const [outerEscapes, isBarred] = limitsAround(layer.parent, encoding)
    // Even where an outer layer could escape it, foreign text between the two must not see it.
    if (!outerEscapes || layer.parent.quoting === 'foreign-text') {
      text = text.replace(NOT_ALPHANUMERIC, (character) => (isBarred(character) ? write(character) : character))
    }
  }
  return text
}
