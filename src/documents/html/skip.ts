import { HTML_URL_ATTRIBUTES } from './attributes.js'

/** Elements whose content is text up to their end tag. `noscript` is not one: we read as if scripts were off. */
export const RAW_TEXT_ELEMENTS: readonly string[] = 'script style title textarea xmp iframe noembed noframes'.split(' ')
/** Elements that change how what follows them is read. */
export const MODAL_ELEMENTS: readonly string[] = [...RAW_TEXT_ELEMENTS, 'plaintext', 'template', 'svg', 'math']

const SPACE = '[ \\t\\n\\f\\r]'
const VALUE = `(?:"[^"]*"|'[^']*'|[^ \\t\\n\\f\\r"'>][^ \\t\\n\\f\\r>]*(?=[ \\t\\n\\f\\r>]))`
const PLAIN_NAME = `(?!(?:id|${HTML_URL_ATTRIBUTES.join('|')})[ \\t\\n\\f\\r=/>])[a-z][\\w:.-]*`
const PLAIN_ATTRIBUTE = `${SPACE}+${PLAIN_NAME}(?:=${VALUE})?`
const PLAIN_START_TAG = `(?!(?:a|${MODAL_ELEMENTS.join('|')})[ \\t\\n\\f\\r/>])[a-z][\\w:.-]*(?:${PLAIN_ATTRIBUTE}){0,32}${SPACE}*/?>`
const PLAIN_END_TAG = '/(?!template)[a-z][\\w:.-]*>'
// Highlighted code is mostly these, and most documentation is highlighted code.
const SPAN = '/span>|span class="[^"]*">'

/**
 * Passes over text, and over tags that plainly hold no reference and no anchor; it stops before anything else.
 * The repeats are bounded because each round takes a place on the expression's stack.
 */
export const SKIP_PLAIN: RegExp = new RegExp(
  `[^<]*(?:<(?:${SPAN}|${PLAIN_END_TAG}|${PLAIN_START_TAG})[^<]*){0,256}`,
  'iy',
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

/** The offset after the next `mark`, or the end of the text. */
export function after(text: string, mark: string, start: number): number {
  const index = text.indexOf(mark, start)
  return index === -1 ? text.length : index + mark.length
}

/** The offset after the comment whose content begins at `start` (HTML §13.2.5.43 to 52). */
export function commentEnd(text: string, start: number): number {
  if (text.startsWith('>', start) || text.startsWith('->', start)) return after(text, '>', start)
  COMMENT_END.lastIndex = start
  return COMMENT_END.test(text) ? COMMENT_END.lastIndex : text.length
}
