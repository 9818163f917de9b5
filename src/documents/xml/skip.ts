import { FOREIGN_URL_ATTRIBUTES, HTML_URL_ATTRIBUTES } from '../html/attributes.js'
import { RULED_ELEMENTS } from './vocabularies.js'

const SPACE = '[ \\t\\n\\r]'
const TELLING_ATTRIBUTES = ['id', 'name', 'xmlns', ...HTML_URL_ATTRIBUTES, ...FOREIGN_URL_ATTRIBUTES].join('|')
/** A colour or `none`, in any attribute that could hold CSS. */
const PAINT = '(?:fill|stroke)="#?\\w*"'
const PLAIN_ATTRIBUTE = `${SPACE}+(?:(?:class|d)="[^"]*"|${PAINT}|(?!(?:${TELLING_ATTRIBUTES})=)[a-z][\\w-]*="[^"]*")`
const PLAIN_NAME = `(?!(?:${RULED_ELEMENTS.join('|')})[ \\t\\n\\r/>])([a-z][\\w-]*)`
const PLAIN_LEAF = `<${PLAIN_NAME}(?:${PLAIN_ATTRIBUTE}){0,32}${SPACE}*(?:/>|>[^<]*</\\1>)`

/**
 * Passes over text, and over childless elements that hold no reference and no anchor in any namespace.
 * The repeats are bounded because each round takes a place on the expression's stack.
 */
export const SKIP_PLAIN: RegExp = new RegExp(`[^<]*(?:${PLAIN_LEAF}[^<]*){0,256}`, 'y')
