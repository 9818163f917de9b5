import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { extractLinks } from '../../src/documents/index.js'
import { assertAgreesWithParse5 } from '../support/html-oracle.js'

const url = 'https://example.com/a/b.html'
const extract = (input, options = {}) => extractLinks(input, { format: 'html', url, ...options })
const references = (input) => extract(input).links.map(({ reference }) => reference)
const targets = (input) => extract(input).links.map(({ target }) => target)

test('a link has its place, kind, base and target', () => {
  expect(extract('<p>\r\n é😀 <A HREF=../c?x&amp;y>').links).toEqual([
    {
      document: url,
      line: 2,
      column: 13,
      kind: 'a[href]',
      reference: '../c?x&y',
      base: url,
      baseSource: 'retrieval',
      target: 'https://example.com/c?x&y',
      span: { start: 18, end: 30 },
    },
  ])
})

test.each([
  ['<a href=1 href=2 ping="3  4" urn=5>', ['1', '3', '4', '5']],
  ['<isindex action=1><body background=2><image src=3><applet archive="4,5">', ['1', '2', '3', '4', '5']],
  ['<link imagesrcset="1 1x (a, b), 2,, 3,4 2x">', ['1', '2', '3,4']],
  [`<meta content="0; URL = '1'x" http-equiv=Refresh><meta http-equiv=refresh content="5,2">`, ['1', '2']],
  ['<meta http-equiv=refresh content=5><meta name=x content="0;url=no"><meta http-equiv=refresh content=no>', []],
  ['<iframe srcdoc="<p style=&quot;background:url(&amp;quot;1&amp;quot;)&quot;>"><a href=no></iframe>', ['1']],
  ['<template><a href=1></template><noscript><img src=2></noscript>', ['1', '2']],
  [
    '<svg><use xlink:href=1 fill="url(#2)"/><title><a href=3></a></title><![CDATA[><a href=no>]]></svg>',
    ['1', '#2', '3'],
  ],
  ['<svg><style><![CDATA[a{b:url(1)}]]> a{b:url(&#50;)}</style></svg>', ['1', '2']],
  ['<script><!--<script></script><a href=no></script><textarea><a href=no></textarea><!--><a href=1>', ['1']],
  ['<div href=no src=no data-src=no><a href="?a&copy=1&lt;">', ['?a&copy=1<']],
  ['<a href="never closed', []],
])('references in %s', (html, expected) => {
  expect(references(html)).toEqual(expected)
})

test('a non-ASCII element name is decoded, and is not folded into an ASCII one', () => {
  const html = '<X-É style="a:url(1)"><lin\u212a href=no>'
  for (const input of [html, Buffer.from(html)])
    expect(extract(input).links).toMatchObject([{ kind: 'x-É[style] url()' }])
})

test('anchors are ids and names of <a>, outside templates and frames', () => {
  const html =
    '<p id=a name=no><a name="b&amp;"><template><p id=no></template><iframe srcdoc="<p id=no>"></iframe><svg id=c>'
  expect(extract(html).anchors).toEqual(['a', 'b&', 'c'])
})

describe('the base', () => {
  test('governs links before it, and frames inside it', () => {
    const html =
      '<a href=x><template><base href=/no/></template><base href=/r/><iframe srcdoc="<base href=s/><a href=y>">'
    expect(targets(html)).toEqual(['https://example.com/r/x', 'https://example.com/r/s/y'])
  })

  test.each(['http://[', 'data:,x', 'javascript:0'])('%s is passed over, with a warning', (base) => {
    const { links, problems } = extract(`<base href="${base}"><a href=x>`)
    expect(links).toMatchObject([{ target: 'https://example.com/a/x', baseSource: 'retrieval' }])
    expect(problems).toMatchObject([{ severity: 'warning', code: 'unusable-base', line: 1, column: 13 }])
  })

  test('comes from the enclosing entity before the retrieval URI, and from the default last', () => {
    expect(extract('<a href=x>', { encapsulating: ['in/', '/out/'] }).links).toMatchObject([
      { target: 'https://example.com/out/in/x', baseSource: 'encapsulating' },
    ])
    expect(extractLinks('<a href=x>', { format: 'html' }).links).toMatchObject([
      { target: 'https://site.invalid/x', baseSource: 'default' },
    ])
  })
})

test('bases that are passed over are reported in the order in which they are written', () => {
  const { problems } = extract('<iframe srcdoc="<base href=data:,><a href=x>"></iframe>\n<base href=data:,>')
  expect(problems.map(({ line }) => line)).toEqual([1, 2])
})

test('a lone candidate gives the base that selection would give', () => {
  const pieces = fc.array(
    fc.constantFrom('https://', 'file:', 'a:', 'h', 'H', '/', '..', '?', '#', 'é', ' ', ':443', '['),
  )
  fc.assert(
    fc.property(pieces, (parts) => {
      const options = { url: parts.join('') }
      expect(extract('<a href=x>', options)).toEqual(
        extract('<a href=x>', { ...options, defaultBase: 'https://site.invalid/' }),
      )
    }),
  )
})

test('the dialect decides what resolves', () => {
  expect(targets('<a href="x y">')).toEqual(['https://example.com/a/x%20y'])
  const [link] = extract('<a href="x y">', { dialect: 'rfc3986' }).links
  expect(link).toMatchObject({ target: null, problem: expect.stringContaining('space') })
})

test.each([
  ['<a href=../x>', undefined],
  ['<a href=../../x>', true],
  ['<a href=c/../%2E%2E/../a/x>', true],
  ['<a href=?../../../x>', undefined],
  ['<a href=/../../x>', undefined],
  ['<base href=../../><a href=x>', true],
])('climbing in %s is %s', (html, expected) => {
  expect(extract(html, { siteUrl: 'https://example.com/' }).links[0].climbs).toBe(expected)
})

describe('encodings', () => {
  const page = (charset) => `<meta charset=${charset}>\n日本語 <a href="本/ソ?本">表 <a href=x>`
  test.each([
    ['utf-8', Buffer.from(`\ufeff${page('euc-kr')}`), '%E6%9C%AC'],
    ['utf-16le', Buffer.from(`\ufeff${page('utf-8')}`, 'utf16le'), '%E6%9C%AC'],
    ['utf-16be', Buffer.from(`\ufeff${page('utf-8')}`, 'utf16le').swap16(), '%E6%9C%AC'],
    ...[
      ['shift_jis', '%96{'],
      ['euc-kr', '%DC%E2'],
      ['gb18030', '%B1%BE'],
      ['iso-2022-jp', '%1B$BK\\%1B(B'],
    ].map(([name, query]) => [name, createMultibyteEncoder(name)(page(name)), query]),
  ])('%s', (name, bytes, query) => {
    const { links } = extract(bytes)
    expect(links).toMatchObject([
      { line: 2, column: 14, target: `https://example.com/a/%E6%9C%AC/%E3%82%BD?${query}` },
      { line: 2, column: 31, reference: 'x' },
    ])
    for (const { span, reference } of links) {
      expect(new TextDecoder(name).decode(bytes.subarray(span.start, span.end))).toBe(reference)
    }
  })

  test('spans survive invalid bytes', () => {
    const noise = fc.uint8Array({ min: 0x80, maxLength: 9 })
    fc.assert(
      fc.property(fc.constantFrom('utf-8', 'euc-jp', 'big5', 'gb18030', 'latin1'), noise, noise, (name, a, b) => {
        const bytes = Buffer.concat(
          [`<meta charset=${name}>`, a, ' <a href=one>', b, ' <a href=two>'].map((part) => Buffer.from(part)),
        )
        const written = extract(bytes).links.map(({ span }) => bytes.toString('latin1', span.start, span.end))
        expect(written).toEqual(['one', 'two'])
      }),
    )
  })

  test('UTF-16 with no mark is reported, not read as empty', () => {
    expect(extract(Buffer.from('<a href=x>', 'utf16le')).problems).toMatchObject([
      { severity: 'error', code: 'encoding' },
    ])
  })
})

test('lines and columns are those of an editor', () => {
  const filler = fc.array(fc.constantFrom('\n', '\r', '\r\n', 'é', '😀', '\t', 'plain text, long', '<a href=x>'))
  fc.assert(
    fc.property(filler, (pieces) => {
      const html = pieces.join('')
      const lines = html.split(/\r\n?|\n/)
      const expected = lines.flatMap((text, index) =>
        [...text.matchAll(/x>/g)].map((match) => ({
          line: index + 1,
          column: [...text.slice(0, match.index)].length + 1,
        })),
      )
      for (const input of [html, Buffer.from(`\ufeff${html}`)]) expect(extract(input).links).toMatchObject(expected)
    }),
  )
})

test('agrees with parse5 on tag soup', () => {
  const pieces = [
    ...'<a <IMG <p <span <script <style <textarea <title <iframe <noscript <xmp </a </script </style </title </textarea </iframe'.split(
      ' ',
    ),
    ...'href= SRC= id= name= class= x = " \' > /> < </ <!-- --> --!> <! <? <![CDATA[ ]]> &amp; &lt &#65 &copy é \0'.split(
      ' ',
    ),
    ...[
      ' ',
      ' ',
      ' ',
      '>',
      '>',
      '\n',
      '\r\n',
      '<a href="u">',
      '<a href="',
      '<p id="',
      '" class="k',
      '" name="n',
      '">',
      '<span class="k">',
      '</span>',
    ],
  ]
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40, size: 'max' }), (soup) =>
      assertAgreesWithParse5(soup.join('')),
    ),
  )
})

test('agrees with parse5 on generated pages', () => {
  const joined = (part, maxLength) => fc.array(part, { maxLength }).map((parts) => parts.join(''))
  const value = joined(fc.constantFrom(...`u u u / = > < ' " \` é 本 😀 &amp; &#x41 &lt= ( \0 \r`.split(' '), ' '), 2)
  const attribute = fc
    .tuple(
      fc.constantFrom(' ', ' ', ' ', ' ', '\n', '\f', '  ', '/', ''),
      fc.constantFrom(...'href href HREF id ID name class title src d data-id hreflang xlink:href'.split(' ')),
      fc.constantFrom('="$"', '="$"', "='$'", '=$', '=$', ' = "$"', ''),
      value,
    )
    .map(([space, name, form, text]) => space + name + form.replace('$', text))
  const tag = (names) =>
    fc
      .tuple(fc.constantFrom(...names.split(' ')), joined(attribute, 3), fc.constantFrom('>', '>', '>', '/>', ' >'))
      .map((parts) => `<${parts.join('')}`)
  const icon = joined(tag('path g circle use'), 3).map((shapes) => `<svg>${shapes}</svg>`)
  const text = fc.constantFrom(...`x " ' = < <script>"</script> <title>=</title> <!--"--> <svg/>`.split(' '))
  const page = (other) => joined(fc.oneof(tag('a A a p span img link abbr base'), tag('a h2'), text, other), 8)
  // Stray end tags are kept from icons: with no tree, which of them closes an open <svg> is a guess (docs/formats.md).
  const pages = fc.oneof(page(icon), page(fc.constantFrom('</a>', '</span>')))
  fc.assert(fc.property(pages, assertAgreesWithParse5))
})

test('agrees with parse5 on nested SVG and MathML', () => {
  const names = 'svg math g a title desc foreignObject mi style script annotation-xml template'.split(' ')
  const { node } = fc.letrec((tie) => ({
    node: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('<image href=1 src=2 />', '<![CDATA[><input src=3>]]>', '<use href=4 id=u></use>'),
      fc
        .tuple(fc.constantFrom(...names), fc.array(tie('node'), { maxLength: 3 }))
        .map(([name, inner]) => `<${name}>${inner.join('')}</${name}>`),
    ),
  }))
  fc.assert(fc.property(node, (markup) => assertAgreesWithParse5(`<svg>${markup}</svg><img src=last>`)))
})

test.each([
  '<',
  '<p a ',
  '<p a="',
  '<svg><g>',
  '<svg></x>',
  '<!--',
  '<script><!--<script>',
  '&',
  '<p ',
  '<img srcset=",(',
])('a long run of %s is read', (piece) => {
  expect(references(`<a href=x>${piece.repeat(300_000)}`)[0]).toBe('x')
})
