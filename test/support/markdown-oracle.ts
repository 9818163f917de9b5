import assert from 'node:assert/strict'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { gfm } from 'micromark-extension-gfm'
import { rootLayer } from '../../src/documents/layer.js'
import { readMarkdown } from '../../src/documents/markdown/scanner.js'
import { emptyScan } from '../../src/documents/scan.js'

// Both sides reduce a document to its Markdown destinations, in the order written, and the text of its headings.

const KINDS = new Set(['link', 'image', 'definition', 'autolink'])
const FRONT_MATTER = /^---[ \t]*[\r\n][\s\S]*?(?<=[\r\n])---[ \t]*(?=[\r\n]|$)/

// The transforms guess at more bare URLs in the finished tree; micromark itself links none of those.
const options = {
  extensions: [gfm()],
  mdastExtensions: gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] })),
}

function plainText(node, calls) {
  if (node.type === 'footnoteReference') return String([...calls].indexOf(node.identifier) + 1)
  if (node.type === 'break') return '\n'
  if (node.type === 'inlineCode') return node.value.replace(/\r\n?|\n/g, ' ')
  if (node.type === 'text') return node.value.replace(/\r\n?/g, '\n')
  return (node.children ?? []).map((child) => plainText(child, calls)).join('')
}

export function inMicromark(document: string) {
  const text = document.replace(FRONT_MATTER, '')
  const found = { references: [], headings: [] }
  const calls = new Set()
  function visit(node) {
    for (const child of node.children ?? []) visit(child)
    if (node.type === 'footnoteReference') calls.add(node.identifier)
    if (node.type === 'heading') found.headings.push(plainText(node, calls))
    if (!KINDS.has(node.type)) return
    const isAutolink = node.type === 'link' && text[node.position.start.offset] !== '['
    found.references.push(`${isAutolink ? 'autolink' : node.type} ${node.url}`)
  }
  visit(fromMarkdown(text, options))
  return found
}

export function inScanner(text: string) {
  const scan = emptyScan()
  const headings = readMarkdown(rootLayer(text), scan).map(({ text }) => text)
  const own = scan.references.filter(({ kind }) => KINDS.has(kind))
  return { references: own.map(({ kind, value }) => `${kind} ${value.text}`), headings }
}

export function assertAgreesWithMicromark(text: string): void {
  const found = inScanner(text)
  const expected = inMicromark(text)
  assert.deepEqual(found, expected, JSON.stringify({ text: text.slice(0, 500), found, expected }))
}
