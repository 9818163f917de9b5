import assert from 'node:assert/strict'
import { isDeepStrictEqual } from 'node:util'
import { html, Parser, parse } from 'parse5'
import { attributeRule } from '../../src/documents/html/attributes.js'
import { MODAL_ELEMENTS } from '../../src/documents/html/skip.js'
import { extractLinks } from '../../src/documents/index.js'

// Both sides reduce a page to its single-URL attributes and its anchors: what the tokenizer decides.

const isSingleUrl = (element, attribute, foreign) => attributeRule(element, attribute, foreign)?.syntax === 'url'

function collect(found, element, inTemplate) {
  const name = element.tagName.toLowerCase()
  const foreign = element.namespaceURI !== html.NS.HTML
  for (const { prefix, name: local, value } of element.attrs) {
    const attribute = prefix ? `${prefix}:${local}` : local
    if (isSingleUrl(name, attribute, foreign)) found.references.push(`${name}[${attribute}] ${value}`)
    const isAnchor = attribute === 'id' || (attribute === 'name' && name === 'a' && !foreign)
    if (isAnchor && value !== '' && !inTemplate) found.anchors.push(value)
  }
}

const distinct = ({ references, anchors }) => ({
  references: [...new Set(references)].sort(),
  anchors: [...new Set(anchors)].sort(),
})

/** What is in parse5's finished tree. */
export function inTree(text: string) {
  const found = { references: [], anchors: [] }
  const pending = [[parse(text, { scriptingEnabled: false }), false]]
  for (const [node, inTemplate] of pending) {
    if (node.attrs) collect(found, node, inTemplate)
    for (const child of node.childNodes ?? []) pending.push([child, inTemplate])
    if (node.content) pending.push([node.content, true])
  }
  return distinct(found)
}

/**
 * What is in the start tags that parse5's tree builder is handed, including those that it then drops.
 * Undefined if it drops one that would have changed how the rest is read, such as `<style>` in `<select>`.
 */
function inTokens(text: string) {
  const found = { references: [], anchors: [] }
  let comparable = true
  class Listener extends Parser {
    onStartTag(token) {
      const inTemplate = this.openElements.tmplCount > 0
      const foreignBefore = this.shouldProcessStartTagTokenInForeignContent(token)
      super.onStartTag(token)
      const opened = token.selfClosing || this.openElements.current.tagName?.toLowerCase() === token.tagName
      if (!opened && MODAL_ELEMENTS.includes(token.tagName)) comparable = false
      const stillForeign = foreignBefore && this.currentNotInHTML
      const foreign = stillForeign || /^(svg|math)$/.test(token.tagName)
      collect(found, { ...token, namespaceURI: foreign ? html.NS.SVG : html.NS.HTML }, inTemplate)
    }
  }
  Listener.parse(text, { scriptingEnabled: false })
  return comparable ? distinct(found) : undefined
}

export function inScanner(input: string | Uint8Array) {
  const { links, anchors } = extractLinks(input, { format: 'html' })
  const single = links.filter(({ kind }) => {
    const [, element, attribute] = /^(.*)\[(.*)\]$/s.exec(kind) ?? []
    return attribute && (isSingleUrl(element, attribute, false) || isSingleUrl(element, attribute, true))
  })
  return distinct({ references: single.map(({ kind, reference }) => `${kind} ${reference}`), anchors })
}

/** The scanner must find what the tree holds, but for the differences that docs/formats.md lists. */
export function assertAgreesWithParse5(text: string): void {
  // The mark overrides any <meta charset>; the spaces keep a leading NUL from being taken for UTF-16.
  const padded = `\ufeff   ${text}`
  const found = inScanner(padded)
  if (text.isWellFormed()) assert.deepEqual(inScanner(Buffer.from(padded)), found, 'bytes and text differ')
  if (isDeepStrictEqual(found, inTree(text))) return
  const tokens = inTokens(text)
  if (tokens !== undefined) assert.deepEqual(found, tokens, JSON.stringify({ text, found, tokens }))
}
