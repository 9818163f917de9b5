import { isTokenString, isTokenURL, tokenize } from '@csstools/css-tokenizer'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { extractLinks } from '../../src/documents/index.js'

const links = (css) => extractLinks(css, { format: 'css' }).links
const references = (css) => links(css).map(({ reference }) => reference)

test.each([
  ['@IMPORT "1" layer(x) supports(background: url(no)); @import url("2"); @import url(3)', ['1', '2', '3']],
  ['@namespace svg url(no); @supports (a: url(no)) { a { b: url(1) } }', ['1']],
  ['a { b: image-set("1" type("image/avif"), url(2) 2x); c: -webkit-image-set("3" 1x) }', ['1', '2', '3']],
  ['@font-face { src: local("no"), url("1") format("woff2") }', ['1']],
  ['a { b: u\\72l( \\31 \\)2 ); c: url(); d: url(""); e: url(bad url); f: myurl(no) }', ['1)2']],
  ['\ufeff@import "a\\\nb', ['ab']],
])('references in %s', (css, expected) => {
  expect(references(css)).toEqual(expected)
})

test('@charset decides the encoding, and spans count bytes', () => {
  const bytes = Buffer.from('@charset "iso-8859-1";a{b:url(\xe9.png)}', 'latin1')
  expect(links(bytes)).toMatchObject([{ reference: 'é.png', span: { start: 30, end: 35 } }])
})

test('escapes decode as the tokenizer decodes them', () => {
  const body = fc.array(
    fc.constantFrom('a', 'é', '\\', '\\41', '\\0 ', '\\d800', '\\110000', '\\😀', ' ', '\\\n', '\\)', '\\"', '1'),
    { minLength: 1 },
  )
  fc.assert(
    fc.property(body, fc.constantFrom('', '"'), (pieces, quote) => {
      const css = `url(${quote}${pieces.join('')}${quote})`
      const [first, second] = tokenize({ css })
      const value = isTokenURL(first) ? first[4].value : isTokenString(second) ? second[4].value : ''
      expect(references(css)[0] ?? '').toBe(value)
    }),
  )
})
