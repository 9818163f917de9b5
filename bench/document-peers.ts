import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import sniffEncoding from 'html-encoding-sniffer'
import { Parser, Tokenizer } from 'htmlparser2'
import postcss from 'postcss'
import parseValue from 'postcss-value-parser'
import { SaxesParser } from 'saxes'
import { consume } from './compare.js'

export type Input = Buffer | string
export const url = 'https://example.com/docs/guide/page'

const CALLBACKS =
  'attribdata attribentity attribend attribname cdata closetag comment declaration end opentagend opentagname processinginstruction selfclosingtag text textentity'
const callbacks = Object.fromEntries(CALLBACKS.split(' ').map((name) => [`on${name}`, (): void => {}]))

function decodeHtml(input: Input): string {
  return typeof input === 'string' ? input : legacyHookDecode(input, sniffEncoding(input, { defaultEncoding: 'UTF-8' }))
}

/** It does less: it only tokenizes, and finds and resolves nothing. */
export function tokenizeHtml(input: Input): void {
  const tokenizer = new Tokenizer({}, callbacks)
  tokenizer.write(decodeHtml(input))
  tokenizer.end()
}

/** The same job by the shortest way, with no positions, `srcset` or CSS. */
export function resolveHtml(input: Input): void {
  new Parser({ onattribute: (name, value) => (name === 'href' || name === 'src') && resolve(value) }).end(
    decodeHtml(input),
  )
}

/** Replaces each `href` and `src`. It knows no base or encoding, and does not read its output back. */
export function rewriteHtml(input: Input, rewrite: (reference: string) => string | undefined): void {
  const text = decodeHtml(input)
  let output = ''
  let done = 0
  const parser: Parser = new Parser({
    onattribute(name, value) {
      if (name !== 'href' && name !== 'src') return
      resolve(value)
      const reference = rewrite(value)
      if (reference === undefined) return
      output += `${text.slice(done, parser.startIndex)}${name}="${reference.replaceAll('&', '&amp;')}"`
      done = parser.endIndex
    },
  })
  parser.end(text)
  Buffer.from(output + text.slice(done))
}

export function postcssUrls(input: Input): void {
  postcss.parse(String(input)).walkDecls(({ value }) => {
    if (!value.includes('url(')) return
    parseValue(value).walk((node) => {
      if (node.type === 'function' && node.value === 'url') resolve(node.nodes[0]?.value)
    })
  })
}

// The XML peers do less: no namespaces, bases, positions or CSS.
function resolve(reference: string | undefined): void {
  try {
    if (reference !== undefined) consume(new URL(reference, url).href)
  } catch {}
}
const onTag = (attributes: Record<string, string>): void =>
  resolve(attributes.href ?? attributes.src ?? attributes['xlink:href'])

function handlers() {
  let content = ''
  return {
    onopentag(_: string, attributes: Record<string, string>): void {
      content = ''
      onTag(attributes)
    },
    ontext(text: string): void {
      content += text
    },
    onclosetag(name: string): void {
      if (name === 'loc' || name === 'link') resolve(content)
      else if (name === 'description') new Parser({ onopentag: (_, attributes) => onTag(attributes) }).end(content)
    },
  }
}

export function saxes(xml: Input): void {
  const { onopentag, ontext, onclosetag } = handlers()
  const parser = new SaxesParser()
  parser.on('opentag', ({ name, attributes }) => onopentag(name, attributes))
  parser.on('text', ontext)
  parser.on('cdata', ontext)
  parser.on('closetag', ({ name }) => onclosetag(name))
  parser.on('error', ({ message }) => consume(message))
  parser.write(String(xml)).close()
}

export function htmlparser2Xml(xml: Input): void {
  new Parser(handlers(), { xmlMode: true }).end(String(xml))
}
