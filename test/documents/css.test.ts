import { isTokenString, isTokenURL, TokenType, tokenize } from '@csstools/css-tokenizer'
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

const URL_FUNCTION = /^(?:url|src|image|(?:-webkit-)?image-set)$/

/** Each reference and where its token ends, read statement by statement from a full tokenizer's output. */
function inTokens(css) {
  const statements = [[]]
  // The library leaves the replacement of NUL (§3.3) to its caller.
  for (const token of tokenize({ css: css.replaceAll('\0', '\ufffd') })) {
    const type = token[0]
    if ([TokenType.Semicolon, TokenType.OpenCurly, TokenType.CloseCurly, TokenType.AtKeyword].includes(type))
      statements.push([])
    statements.at(-1).push(token)
  }
  return statements.flatMap((tokens) => {
    const atRule = tokens[0]?.[0] === TokenType.AtKeyword ? tokens[0][4].value.toLowerCase() : undefined
    const found = []
    let open = []
    for (const [type, , start, end, data] of tokens) {
      if (type === TokenType.Function || type === TokenType.OpenParen) open.push(data?.value.toLowerCase() ?? '')
      else if (type === TokenType.CloseParen) open.pop()
      else if (type === TokenType.BadString) open = []
      const holder = type === TokenType.URL ? 'url' : type === TokenType.String ? open.at(-1) : ''
      if (holder === undefined ? atRule === 'import' : URL_FUNCTION.test(holder)) {
        const kind = atRule ? '@import' : `${holder.replace('-webkit-', '')}()`
        found.push({ kind, reference: data.value, start, end })
      }
    }
    return found
      .slice(0, atRule === undefined ? undefined : Number(atRule === 'import'))
      .filter(({ reference }) => reference !== '')
  })
}

test('agrees with a full tokenizer on generated sheets', () => {
  const piece = fc.constantFrom(
    ...String.raw`url( URL( u\72l( \75 rl( src( image( image-set( -webkit-image-set( type( url(a) url("b") 'c' "d" ( ) ) ) " ' /* */ / * @import @IMPORT @\69mport @media @ @- # - -- <!-- --> < 1 1e . + % u+ _ a é 😀 ; { } [ , : \ \\ \) \" \( \41 \0 \d800 \110000`.split(
      ' ',
    ),
    ...[' ', ' ', '\t', '\n', '\r\n', '\r', '\f', '\0', '\x01', '\x7f'],
  )
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 30, size: 'max' }), (pieces) => {
      const css = `    ${pieces.join('')}`
      const found = links(css)
      const expected = inTokens(css)
      expect(found).toMatchObject(expected.map(({ kind, reference }) => ({ kind, reference })))
      for (const [index, { span }] of found.entries()) {
        expect(span.start > expected[index].start && span.end <= expected[index].end + 1).toBe(true)
      }
      const bytes = Buffer.from(css)
      expect(links(bytes).map(({ span }) => bytes.toString('utf8', span.start, span.end))).toEqual(
        found.map(({ span }) => css.slice(span.start, span.end)),
      )
    }),
  )
})

test.each(['\\41 ', '(', 'src(', 'url(\\)', '"\\\n', '/*', '@', 'a'])('a long run of %j is read', (piece) => {
  expect(references(`a{b:url(x)}${piece.repeat(1_000_000)}`)[0]).toBe('x')
})
