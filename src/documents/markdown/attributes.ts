import type { Span } from './inline.js'

/** `{#id .class key=value}`, which sets attributes on the element before it. */
export interface AttributeList {
  readonly start: number
  readonly end: number
  readonly id: string | undefined
}

const LIST = /(?<!\\)\{:?([^{}\r\n]*)\}/g
const ATTRIBUTE = /([^\s=]+)(?:=(?:"([^"]*)"|'([^']*)'|(\S*)))?/g
/** The end of a link, an image, emphasis or code, or of the line above. */
const ELEMENT_END = /[\])*_`\r\n]/

function idIn(attributes: string): string | undefined {
  let id: string | undefined
  for (const [, name = '', double, single, bare] of attributes.matchAll(ATTRIBUTE)) {
    if (name.startsWith('#')) id = name.slice(1)
    else if (name === 'id') id = double ?? single ?? bare
  }
  return id || undefined
}

/** The attribute lists that end a block or follow an element in it. */
export function attributeLists(source: string, spans: readonly Span[]): AttributeList[] {
  const lists: AttributeList[] = []
  let next = 0
  for (const { 0: written, 1: attributes = '', index: start } of source.matchAll(LIST)) {
    const end = start + written.length
    while ((spans[next]?.end ?? end) <= start) next++
    const span = spans[next]
    // MDX takes the list itself for an expression.
    if (span !== undefined && span.start < start) continue
    if (end === source.length || ELEMENT_END.test(source.charAt(start - 1))) {
      lists.push({ start, end, id: idIn(attributes) })
    }
  }
  return lists
}
