import { type Layer, parentOffset, shiftsUpTo } from '../layer.js'

/** An ending that what comes next could turn into an escape, an end tag or the end of a CDATA section. */
const UNFINISHED = /(?:&#?\w*|\\[\da-f]{0,6}|<\/?\w*|[\]\r])$/i
const LONGEST_UNFINISHED = 40
/** A second half of a character, or one that means something else at the start of a value or after `]`. */
const CANNOT_LEAD = /[\]<>"'\udc00-\udfff]|\u0304|\u030c/
const MULTI_BYTE = /^(?:Big5|EUC-|GBK|gb18030|ISO-2022|Shift_JIS)/

/** Whether `index` lies between two characters as written, judging by what `layer` holds from `start` on. */
function isBetweenEscapes(layer: Layer, start: number, index: number): boolean {
  const { shifts, text } = layer
  if (shifts === undefined) return true
  const from = Math.max(start, shifts[2 * shiftsUpTo(shifts, index) - 2] ?? 0)
  if (from === index) return true
  const parent = layer.parent as Layer
  // A run of UTF-8 counts as one escape.
  if (parent.utf8 !== undefined && text.charCodeAt(index - 1) >= 0x80) return false
  return parent.text.startsWith(text.slice(from, index), parentOffset(layer, from))
}

/** Whether a value can be cut at `at` with the same meaning on each side, whatever is put in between. */
function canCut(value: Layer, at: number): boolean {
  if (CANNOT_LEAD.test(value.text.charAt(at))) return false
  let start = 0
  let index = at
  for (let layer = value; layer.parent !== undefined; layer = layer.parent) {
    if (!isBetweenEscapes(layer, start, index)) return false
    start = parentOffset(layer, start)
    index = parentOffset(layer, index)
    if (UNFINISHED.test(layer.parent.text.slice(Math.max(start, index - LONGEST_UNFINISHED), index))) return false
  }
  return true
}

/** The lengths of the longest start and end that two texts share, without overlap. */
export function commonEnds(old: string, text: string): [head: number, tail: number] {
  const shorter = Math.min(old.length, text.length)
  let head = 0
  while (head < shorter && old.charCodeAt(head) === text.charCodeAt(head)) head++
  let tail = 0
  while (tail < shorter - head && old.charCodeAt(old.length - 1 - tail) === text.charCodeAt(text.length - 1 - tail))
    tail++
  return [head, tail]
}

/** How much of the start and end of `value` can stay as written when it becomes `text`. */
export function keptEnds(value: Layer, text: string, encoding: string): [head: number, tail: number] {
  const old = value.text
  let [head, tail] = commonEnds(old, text)
  // An invalid byte may be the first of a character, which a new neighbour would complete.
  const leavesLeadByte = (): boolean =>
    old[head - 1] === '\ufffd' && (text[head] === '\ufffd' || MULTI_BYTE.test(encoding))
  const narrow = (): void => {
    while (head > 0 && (!canCut(value, head) || leavesLeadByte())) head--
    while (tail > 0 && !canCut(value, old.length - tail)) tail--
  }
  narrow()
  if (value.quoting === 'markdown-bare' && /[()]/.test(old.slice(head, old.length - tail))) {
    // A parenthesis that is kept must not lose its partner.
    head = Math.min(head, old.search(/[()]/))
    tail = Math.min(tail, old.length - 1 - Math.max(old.lastIndexOf('('), old.lastIndexOf(')')))
    narrow()
  }
  return [head, tail]
}
