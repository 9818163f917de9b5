import { matchEnd } from './text.js'

const BLOCK_NAMES =
  'address|article|aside|base|basefont|blockquote|body|caption|center|col|colgroup|dd|details|dialog|dir|div|dl|dt|' +
  'fieldset|figcaption|figure|footer|form|frame|frameset|h[1-6]|head|header|hr|html|iframe|legend|li|link|main|menu|' +
  'menuitem|nav|noframes|ol|optgroup|option|p|param|search|section|summary|table|tbody|td|tfoot|th|thead|title|tr|' +
  'track|ul'

/** The end of a block that runs to the next blank line. */
const BLANK_LINE = /^[ \t]*$/

/** What opens each kind of HTML block, and what its last line holds (CommonMark §4.6, conditions 1 to 6). */
const BLOCKS: readonly (readonly [RegExp, RegExp])[] = [
  [/^<(?:pre|script|style|textarea)(?:[ \t>]|$)/i, /<\/(?:pre|script|style|textarea)>/i],
  [/^<!--/, /-->/],
  [/^<\?/, /\?>/],
  [/^<![a-z]/i, />/],
  [/^<!\[CDATA\[/, /\]\]>/],
  [new RegExp(`^</?(?:${BLOCK_NAMES})(?:[ \\t>]|/>|$)`, 'i'), BLANK_LINE],
]

/** What opens inline markup other than a tag, and what closes it (CommonMark §6.6). */
const DELIMITED: readonly (readonly [RegExp, RegExp])[] = [
  [/<!(?=--)/y, /-->/g],
  [/<\?/y, /\?>/g],
  [/<![a-z]/iy, />/g],
  [/<!\[CDATA\[/y, /\]\]>/g],
]

/** Elements whose content a browser does not read as markup, so that nothing in them becomes a link. */
const RAW_TEXT = ['script', 'style', 'textarea'].map(
  (name) => [new RegExp(`<${name}[\\s>]`, 'iy'), new RegExp(`</${name}\\s*>`, 'gi')] as const,
)

const TAG_NAME = /<[a-z][a-z\d-]*/iy
const ATTRIBUTE = /[ \t\r\n]+[a-z_:][\w.:-]*(?:[ \t\r\n]*=[ \t\r\n]*(?:[^ \t\r\n"'=<>`]+|'[^']*'|"[^"]*"))?/iy
const TAG_CLOSE = /[ \t\r\n]*\/?>/y
const CLOSING_TAG = /<\/[a-z][a-z\d-]*[ \t\r\n]*>/iy

function tagEnd(text: string, start: number): number {
  let end = matchEnd(TAG_NAME, text, start)
  if (end === -1) return matchEnd(CLOSING_TAG, text, start)
  for (let next = end; next !== -1; next = matchEnd(ATTRIBUTE, text, next)) end = next
  return matchEnd(TAG_CLOSE, text, end)
}

/** If `line` opens an HTML block, the pattern of the line that closes it. */
export function htmlBlockCloser(line: string, inParagraph: boolean): RegExp | undefined {
  const closer = BLOCKS.find(([opener]) => opener.test(line))?.[1]
  if (closer !== undefined || inParagraph) return closer
  const end = tagEnd(line, 0)
  return end !== -1 && BLANK_LINE.test(line.slice(end)) ? BLANK_LINE : undefined
}

/**
 * Where the inline HTML at `start` ends, or -1.
 * `absent` remembers the closers that the rest of this text lacks, so that each is sought in vain only once.
 */
export function inlineHtmlEnd(text: string, start: number, absent: Set<RegExp>): number {
  const tag = tagEnd(text, start)
  for (const [opener, closer] of tag === -1 ? DELIMITED : RAW_TEXT) {
    const opened = matchEnd(opener, text, start)
    if (opened === -1 || absent.has(closer)) continue
    const end = matchEnd(closer, text, Math.max(opened, tag))
    if (end !== -1) return end
    absent.add(closer)
  }
  return tag
}
