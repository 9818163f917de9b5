import { after } from '../search.js'
import { HTML_URL_ATTRIBUTES } from './attributes.js'

/** Elements whose content is text up to their end tag. `noscript` is not one: we read as if scripts were off. */
const RAW_TEXT_ELEMENTS: readonly string[] = 'script style title textarea xmp iframe noembed noframes'.split(' ')
/** Elements that change how what follows them is read. */
export const MODAL_ELEMENTS: readonly string[] = [...RAW_TEXT_ELEMENTS, 'plaintext', 'template', 'svg', 'math']

const notOneOf = (names: readonly string[]): string => `(?!(?:${names.join('|')})[ \\t\\n\\f\\r=/>])[a-z][\\w:.-]*`

const SPACE = '[ \\t\\n\\f\\r]'
const VALUE = `(?:"[^"]*"|'[^']*'|[^ \\t\\n\\f\\r"'>][^ \\t\\n\\f\\r>]*(?=[ \\t\\n\\f\\r>]))`
const PLAIN_NAME = notOneOf(['id', ...HTML_URL_ATTRIBUTES])
const PLAIN_ATTRIBUTE = `${SPACE}+${PLAIN_NAME}(?:=${VALUE})?`
const PLAIN_START_TAG = `${notOneOf(['a', ...MODAL_ELEMENTS])}(?:${PLAIN_ATTRIBUTE}){0,32}${SPACE}*/?>`
const PLAIN_END_TAG = '/(?!template)[a-z][\\w:.-]*>'
// Highlighted code is mostly these, and most documentation is highlighted code.
const SPAN = '/span>|span class="[^"]*">'

// The repeats are bounded because each round takes a place on the expression's stack.
const PLAIN_MARKUP = `[^<]*(?:<(?:${SPAN}|${PLAIN_END_TAG}|${PLAIN_START_TAG})[^<]*){0,256}`

// The usual link or anchor is a tag in which only one attribute matters, and has nothing to decode.
const UNQUOTED = ` \\t\\n\\f\\r"'<>`
const SIMPLE_VALUE = `(?:"[^"<]*"|'[^'<]*'|[^${UNQUOTED}]+(?=[ \\t\\n\\f\\r>]))`
const OTHER_ATTRIBUTES = `(?:${SPACE}(?:class|title|(?!name=)${PLAIN_NAME})=${SIMPLE_VALUE}){0,8}`
const SIMPLE_START = `<(?:a${OTHER_ATTRIBUTES}${SPACE}href|${notOneOf(MODAL_ELEMENTS)}${OTHER_ATTRIBUTES} id)`
const SIMPLE_OPENING = `${SIMPLE_START}=["']?(?=[^${UNQUOTED}])`
const ENCODED = '&\\r\\0\\x80-\\xff'
const REST_OF_VALUE = `(?<=")[^"<${ENCODED}]*"|(?<=')[^'<${ENCODED}]*'|(?<==)[^${UNQUOTED}${ENCODED}]+`
const SIMPLE_CLOSING = `(?:${REST_OF_VALUE})${OTHER_ATTRIBUTES}>`
const OUTSIDE_VALUE = `(?<!["'=])|(?![^<])`

/**
 * Passes over text, and over tags that plainly hold no reference and no anchor. It stops before any other `<` or,
 * in a tag that starts as a simple link or anchor does, at the value of its `href` or `id`. From such a value it fails
 * unless the tag also ends simply. The two jobs share an expression because it takes milliseconds to compile.
 */
export const SKIP: RegExp = new RegExp(
  `(?:${SIMPLE_CLOSING}|${OUTSIDE_VALUE})${PLAIN_MARKUP}(?:${SIMPLE_OPENING})?`,
  'iy',
)

const SHAPE = '(?:path|g|circle|rect|line|polyline|polygon|ellipse)'
const SHAPE_ATTRIBUTE = `${SPACE}+(?!id=|href=)[a-z][a-z\\d-]*="[^"(&@]*"`
/** Passes over the whole content of an `<svg>` that, like most icons, only draws shapes. */
export const SKIP_SHAPES: RegExp = new RegExp(
  `[^<]*(?:<(?:${SHAPE}(?:${SHAPE_ATTRIBUTE}){0,32}${SPACE}*/?|/${SHAPE})>[^<]*){0,256}(?=</svg>)`,
  'y',
)

const END_TAGS = new Map(RAW_TEXT_ELEMENTS.map((name) => [name, new RegExp(`</${name}[ \\t\\n\\f\\r/>]`, 'gi')]))
const SCRIPT_MARK = /<!(?=--)|-->|<\/?script[ \t\n\f\r/>]/gi
const COMMENT_END = /--!?>/g

/** Inside `<!--`, a `<script>` makes the next `</script>` text (HTML §13.2.5.15 to 31). */
function scriptEnd(text: string, start: number): number {
  let state: 'data' | 'escaped' | 'double-escaped' = 'data'
  SCRIPT_MARK.lastIndex = start
  for (let mark = SCRIPT_MARK.exec(text); mark !== null; mark = SCRIPT_MARK.exec(text)) {
    const second = mark[0][1]
    if (second === '-') state = 'data'
    else if (second === '!') state = state === 'data' ? 'escaped' : state
    else if (second !== '/') state = state === 'escaped' ? 'double-escaped' : state
    else if (state === 'double-escaped') state = 'escaped'
    else return mark.index
  }
  return text.length
}

/** Where the markup goes on after the start tag of element `name`, which ended at `start`. */
export function rawTextEnd(text: string, start: number, name: string): number {
  if (name === 'script') return scriptEnd(text, start)
  if (name === 'plaintext') return text.length
  const endTag = END_TAGS.get(name)
  if (endTag === undefined) return start
  endTag.lastIndex = start
  return endTag.exec(text)?.index ?? text.length
}

/** The offset after the comment whose content begins at `start` (HTML §13.2.5.43 to 52). */
export function commentEnd(text: string, start: number): number {
  if (text.startsWith('>', start) || text.startsWith('->', start)) return after(text, '>', start)
  COMMENT_END.lastIndex = start
  return COMMENT_END.test(text) ? COMMENT_END.lastIndex : text.length
}
