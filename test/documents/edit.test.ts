import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { encodeText } from '../../src/documents/edit/encode.js'
import { escapedReplacement, replacement } from '../../src/documents/edit/replacement.js'
import { spliceEdits } from '../../src/documents/edit/splices.js'
import { type DocumentFormat, extractLinks, rewriteLinks } from '../../src/documents/index.js'
import { scanDocument } from '../../src/documents/read.js'
import type { Reference } from '../../src/documents/scan.js'
import { applySplices } from '../../src/documents/splice.js'
import { UriError } from '../../src/index.js'
import { percentDecode } from '../../src/syntax/percent.js'

const url = 'https://example.com/d/page'
const atom = (content: string) => `<feed xmlns="http://www.w3.org/2005/Atom"><entry>${content}</entry></feed>`
const rss = (link: string) => `<rss><channel><link>${link}</link></channel></rss>`
const latin1 = (text: string) => Uint8Array.from(Buffer.from(text, 'latin1'))

describe('what is written', () => {
  test.each<[DocumentFormat, string, string, string]>([
    ['html', '<a href="a/&#98;?x&#38;y">', 'c/b?x&y', '<a href="c/&#98;?x&#38;y">'],
    ['html', '<a href="a?x&y=1">', 'b?x&y=1', '<a href="b?x&y=1">'],
    ['html', '<a href="&am">', '&amp;', '<a href="&amp;amp;">'],
    ['html', '<a href=a>', 'a b', '<a href=a&#32;b>'],
    ['html', '<a href=a id=b>', '', '<a href="" id=b>'],
    ['html', '<a href id=b>', 'a"', '<a href="a&quot;" id=b>'],
    ['html', '<a href=>', 'a', '<a href="a">'],
    ['html', '<img srcset="a 2x">', ',a b,', '<img srcset="%2Ca%20b%2C 2x">'],
    ['html', '<style>a{b:url("x")}</style>', '</style>', '<style>a{b:url("\\3c /style>")}</style>'],
    ['css', 'a{b:url("a\\\n/b")}', 'a/c', 'a{b:url("a\\\n/c")}'],
    ['css', 'a{b:url(\\41/b)}', 'Ab', 'a{b:url(Ab)}'],
    ['markdown', '[x](<a b.md#c> "T")', 'd b.md#c', '[x](<d b.md#c> "T")'],
    ['markdown', '[x](a)', 'a (1).md', '[x](a%20(1).md)'],
    ['markdown', '[x](a(1))', 'a(1', '[x](a\\(1)'],
    ['markdown', '[x]()', 'a', '[x](a)'],
    ['markdown', '[x]: a', '', '[x]: <>'],
    ['markdown', '|a|\n|-|\n|[x](a)|', 'a|b', '|a|\n|-|\n|[x](a\\|b)|'],
    ['markdown', 'See www.a.org/x.', 'http://www.a.org/y', 'See www.a.org/y.'],
    ['markdown', 'See www.a.org/x.', 'https://www.a.org/x', 'See https://www.a.org/x.'],
    ['markdown', '<a@b.org>', 'mailto:c@b.org', '<c@b.org>'],
    ['xml', rss('a<![CDATA[b]]>'), 'ab&', rss('ab&amp;')],
    [
      'xml',
      `<!DOCTYPE rss [<!ENTITY e "a/b/c/d">]>${rss('&e;/x')}`,
      'a/b/e',
      `<!DOCTYPE rss [<!ENTITY e "a/b/c/d">]>${rss('a/b/e')}`,
    ],
  ])('%s %j with %j', (format, input, text, output) => {
    expect(rewriteLinks(input, () => text, { format })).toBe(output)
  })

  test.each([
    ['UTF-8', '<a href="a/\xff\xc3">\xfe', 'b/\ufffd\ufffd', '<a href="b/\xff\xc3">\xfe'],
    ['windows-1252', '<a href="a">', 'é한', '<a href="\xe9&#54620;">'],
    ['Shift_JIS', '<a href="a">', '表¥', '<a href="\x95\\&#165;">'],
    ['ISO-2022-JP', '<a href="\x1b$B$"$$$&\x1b(B">', 'あxう', '<a href="\x1b$B$"\x1b(Bx\x1b$B$&\x1b(B">'],
  ])('bytes in %s', (encoding, input, text, output) => {
    expect(rewriteLinks(latin1(input), () => text, { format: 'html', encoding })).toEqual(latin1(output))
  })

  test('a character that the encoding lacks keeps its target where nothing can escape it', () => {
    const options = { format: 'sitemap', encoding: 'windows-1252' } as const
    const output = rewriteLinks(latin1('https://a.org/'), () => 'https://a.org/한?é한', options)
    expect(output).toEqual(latin1('https://a.org/%ED%95%9C?%E9%26%2354620%3B'))
  })

  test('edits come in any order and can change a base; a second edit to one reference is refused', () => {
    const input = latin1('<base href="a/"><a href="b">')
    const scanned = scanDocument(input, { format: 'html' })
    const link = scanned.scan.references[0] as Reference
    const again = { reference: link, text: 'bb' }
    const edits = [{ reference: link, text: 'c' }, again, { reference: link.scope?.base as Reference, text: '../a/' }]
    const { splices, refused } = spliceEdits(scanned, edits)
    expect(applySplices(input, splices)).toEqual(latin1('<base href="../a/"><a href="c">'))
    expect(refused.map(({ edit }) => edit)).toEqual([again])
  })
})

test.each<[DocumentFormat, string, string, RegExp]>([
  ['markdown', '\n<https://a.org/>', '../b', /page at line 2, column 2: .*autolink/],
  ['markdown', 'https://a.org/', 'b.md', /autolink/],
  ['css', 'a{b:url(c)}', '', /empty/],
  ['sitemap', 'https://a.org/', 'b', /absolute/],
  ['xml', `<!DOCTYPE rss [<!ENTITY e "<a href='x'>">]><rss><channel>`, 'b', /ends inside/],
  [
    'xml',
    atom(`<content type="text/html" mode="base64">${btoa('<a href="x">')}</content>`).replace(
      'www.w3.org/2005/Atom',
      'purl.org/atom/ns#',
    ),
    'b',
    /base64/,
  ],
  ['html', '<meta http-equiv=refresh content="0;a">', 'url=b', /read back/],
])('refuses %s %j with %j', (format, input, text, message) => {
  const run = () => rewriteLinks(input, () => text, { format, document: 'page' })
  expect(run).toThrow(UriError)
  expect(run).toThrow(message)
})

/** Each `@` stands for the end of a reference. */
const CONTEXTS: [DocumentFormat, string][] = [
  ['html', `<a href="@">あ</a><a href='@'><a href=@ id=x><a ping="@ @"><applet archive="@,@">`],
  ['html', '<img srcset="@, @ 2x,@"><img srcset=@>'],
  ['html', `<meta http-equiv=refresh content="0; url=@"><meta http-equiv=refresh content="0;url='@'">`],
  ['html', `<p style="a:url(@);b:url('@');c:url(&quot;@&quot;)"><p style=a:url(@)>`],
  ['html', '<style>a{b:url(@);c:url("@")}</style><svg><style>a{b:url(@)}<![CDATA[c{d:url("@")}]]></style></svg>'],
  ['html', `<iframe srcdoc="<a href=@><p style='a:url(@)'><style>a{b:url('@')}</style><img srcset='@ 2x'>">`],
  ['css', `a{b:url( @ );c:url("@");d:image-set('@' 1x)}`],
  ['markdown', '` [a](@) ![b](<@> "t")\n\n> - [c](@\n>   "t")\n\n[d]: @\n[e]: <@>\n\n# [f](@)'],
  ['markdown', '|a|b|\n|-|-|\n|[a](@) [b](<@>)|<a href="@"> <https://a.org/@>|'],
  [
    'markdown',
    `\` <a href=@> <img\nsrcset='@ 2x'>\n\n> <pre>\n> <a href="@">\n> <a href="@"></pre>\n\n<style>a{b:url(@)}</style>`,
  ],
  ['markdown', '<https://a.org/@> and https://a.org/@ or www.a.org/@ too'],
  ['mdx', '<a b={1} href="@">x</a>\n\nText [a](@) <img src=\'@\' />'],
  ['xml', `<?xml-stylesheet href="@"?>${atom(`<link href='@'/>`)}`],
  ['xml', rss(' @ </link><link><![CDATA[@]]></link><link>x<![CDATA[@]]></link><link><![CDATA[x]]>@')],
  ['xml', atom('<content type="html">&lt;a href="@">&lt;p style="a:url(@)"></content>')],
  ['xml', atom('<content type="html"><![CDATA[<a href="@"><style>a{b:url("@")}</style>]]></content>')],
  ['xml', '<svg xmlns="http://www.w3.org/2000/svg"><style>a{b:url(@)}</style><image href="@"/></svg>'],
  ['sitemap', 'https://a.org/@\r\nhttps://a.org/@\n'],
]
const ENCODINGS = [
  'UTF-8',
  'UTF-16LE',
  'UTF-16BE',
  'windows-1252',
  'Shift_JIS',
  'EUC-KR',
  'gb18030',
  'Big5',
  'ISO-2022-JP',
]
const PIECES = [
  ...'ab1f/ \t\n"\'`&;,=<>()[]{}|\\*_~!.éÃあい表한¥😀😁\x01\x85',
  '&amp;',
  '&#38',
  ']]>',
  '</style>',
  '</pre>',
  '-->',
  '%20',
]
const name = fc.array(fc.constantFrom(...PIECES), { maxLength: 5 }).map((pieces) => pieces.join(''))

test.each(CONTEXTS)('any name in any encoding reaches its target, and only spans change: %s %j', (format, template) => {
  fc.assert(
    fc.property(fc.constantFrom(...ENCODINGS), name, name, name, name, (encoding, head, first, second, tail) => {
      const options = { format, encoding, url }
      const text = template.replaceAll('@', 'old').replace('あ', encoding === 'windows-1252' ? 'é' : 'あ')
      let bytes = encodeText(text, encoding)
      const original = extractLinks(bytes, options).links
      expect(original).toHaveLength(template.split('@').length - 1)
      // The second round edits what the first one escaped. A bare URL cannot end in just anything.
      for (const middle of [first, second]) {
        const wanted = original.map(({ reference }) =>
          reference.replace('old', () =>
            `n${head}${middle}${tail}${template.includes('www.') ? 'z' : ''}`.replace(/[\0- ]+$/, ''),
          ),
        )
        const before = extractLinks(bytes, options).links
        const queue = [...wanted]
        const output = rewriteLinks(bytes, () => queue.shift(), options)
        const after = extractLinks(output, options).links
        const targets = wanted.map((reference) => percentDecode(new URL(reference, url).href))
        expect(after.map(({ target }) => percentDecode(target as string))).toEqual(targets)
        const outside = (document: Uint8Array, links: typeof after) =>
          [...links, undefined].map((link, index) =>
            Buffer.from(document.subarray(links[index - 1]?.span.end ?? 0, link?.span.start))
              .toString('latin1')
              // In ISO-2022-JP the switch back to ASCII comes after the reference's last character.
              .replace('\x1b(B', (escaped, at) => (at === 0 ? '' : escaped)),
          )
        expect(outside(output, after)).toEqual(outside(bytes, before))
        bytes = output
      }
    }),
  )
})

test('the fast path agrees with the general one', () => {
  const references = CONTEXTS.flatMap(
    ([format, text]) => scanDocument(text.replaceAll('@', 'old'), { format }).scan.references,
  )
  fc.assert(
    fc.property(fc.stringMatching(/^[old_./#%?+~:@-]{1,6}$/), (text) => {
      for (const reference of references)
        expect(replacement(reference, text, 'UTF-8')).toEqual(escapedReplacement(reference, text, 'UTF-8'))
    }),
  )
})
