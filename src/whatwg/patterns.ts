// Sources of expressions for the parts of a special URL that the parser would copy unchanged.
// Groups are bounded, because each turn takes room on the expression's stack.
import { IPV4_ADDRESS } from '../syntax/ip.js'
import { FRAGMENT_SET, outside, PATH_SET, SPECIAL_QUERY_SET } from './encode.js'

/** The look-behind declines whatever may end in a number. */
const DOMAIN = '[a-z\\d._-]+(?=[/:])(?<![\\d.]|0x[\\da-f]*)'
const PIECE = '[1-9a-f][\\da-f]{0,3}'
const PIECES = `(?:${PIECE}(?::${PIECE}){0,5})?`
/** With no zero written out. With six colons at most, `::` stands for two pieces or more. */
const IPV6 = `\\[(?:${PIECE}(?::${PIECE}){7}|(?!(?:\\w*:){7})${PIECES}::${PIECES})\\]`

/** A scheme and host. It declines a drive letter written with `|`. */
export const ROOT = `(?:https?://(?:${DOMAIN}|(?:${IPV4_ADDRESS}|${IPV6})(?=[/:]))|file://(?=/(?!.\\|)))`

/** A `.` or `..` segment, plain or written with `%2e` (URL Standard §4.1). */
export const DOTS = '(?:\\.|%2[eE]){1,2}(?:[/?#]|$)'

const UNDOTTED = `${outside(PATH_SET, '.%\\')}*`
/** Only a `.` or `%` can start a dot segment, and only after a slash. */
export const PATH = `${UNDOTTED}(?:(?!(?<=/)${DOTS})[.%]${UNDOTTED}){0,256}`

/** The query and fragment, to the end. */
export const TAIL = `(?:\\?${outside(SPECIAL_QUERY_SET)}*)?(?:#${outside(FRAGMENT_SET)}*)?$`
