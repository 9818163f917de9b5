import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { rootLayer, rootOffset } from '../../src/documents/layer.js'
import { readBlocks } from '../../src/documents/markdown/blocks.js'
import { readMarkdown, scanMarkdown } from '../../src/documents/markdown/scanner.js'
import { emptyScan } from '../../src/documents/scan.js'
import { inMicromark, inScanner } from '../support/markdown-oracle.js'

function scanned(text, mdx = false) {
  const scan = emptyScan()
  scanMarkdown(rootLayer(text), scan, { mdx })
  return scan
}
const references = (text, mdx = false) => scanned(text, mdx).references.map(({ value }) => value.text)
const written = (text, value) => text.slice(rootOffset(value, 0), rootOffset(value, value.text.length))

describe('references', () => {
  test.each([
    ['[a](b\\_&amp;c "t")', 'link', 'b_&c', 'b\\_&amp;c', 'markdown-bare'],
    ['![a](<b c>)', 'image', 'b c', 'b c', 'markdown-angle'],
    ['[a]()', 'link', '', '', 'markdown-bare'],
    ['[a [b] c](u.md)', 'link', 'u.md', 'u.md', 'markdown-bare'],
    ['[a][k] [k]\n\n> [k]:\n>   ../k.md\n> "t"', 'definition', '../k.md', '../k.md', 'markdown-bare'],
    ['<https://a.b/&amp;>', 'autolink', 'https://a.b/&amp;', 'https://a.b/&amp;', 'markdown-autolink'],
    ['<a@b.c>', 'autolink', 'mailto:a@b.c', 'a@b.c', 'markdown-autolink'],
    ['(www.a.b/c_(d)).', 'autolink', 'http://www.a.b/c_(d)', 'www.a.b/c_(d)', 'markdown-literal'],
    ['a | b\n-|-\n`x | a@b.c. `', 'autolink', 'mailto:a@b.c', 'a@b.c', 'markdown-literal'],
    ['> <img\n> src="a&amp;b">', 'img[src]', 'a&b', 'a&amp;b', 'attribute-double'],
    ['> <div><a\n> href=x\n> >', 'a[href]', 'x', 'x', 'attribute-unquoted'],
    ['---\na: "[x](no)"\n\n---\n[a](b)', 'link', 'b', 'b', 'markdown-bare'],
    ['+++\na = "[x](no)"\n+++\n[a](b)', 'link', 'b', 'b', 'markdown-bare'],
    ['--- \n[x](no)\n---\t\n[a](b)', 'link', 'b', 'b', 'markdown-bare'],
    ['---\n[a](b)', 'link', 'b', 'b', 'markdown-bare'],
    ['a[^1]\n\n[^1]: word\n\n    [a](b)', 'link', 'b', 'b', 'markdown-bare'],
  ])('%j, with any line ending and a BOM', (source, ...expected) => {
    for (const text of [source, `\ufeff${source.replaceAll('\n', '\r\n')}`, source.replaceAll('\n', '\r')]) {
      const found = scanned(text).references.map(({ kind, value }) => [
        kind,
        value.text,
        written(text, value),
        value.quoting,
      ])
      expect(found).toEqual([expected])
    }
  })

  test('come in the order written, with HTML among them', () => {
    expect(references('[![a](1)](2) <img src=3> [<img src=4>](5) <style>a{b:url(6)}</style>')).toEqual([...'123456'])
  })

  test.each([
    '`[a](b)`\n\n    [a](b)\n\n~~~\n[a](b)\n~~~',
    '<!--\n\n[a](b) <a href=c>\n\n-->',
    'x <!-- [a](b) <a href=c> -->',
    'x <script>f[a](b); "<a href=c>"</script>',
  ])('are not found in %j', (text) => expect(references(text)).toEqual([]))

  test('are not found in the description of an image', () => {
    expect(references('![[a](b) <img src=c>](d)')).toEqual(['d'])
  })

  test('share the base that raw HTML declares', () => {
    expect(scanned('[a](b)\n\n<base href="/c/">').references[0].scope.base.value.text).toBe('/c/')
  })
})

describe('anchors', () => {
  test('are heading slugs and HTML ids', () => {
    const text = '# 🚀 Go\n## Use `a_b` (v2.0) ##\n# N\n# N\n\n_Set_ [ext](u) ![i](v)&amp;\n---\n<a id="pin"></a>'
    expect(scanned(text).anchors).toEqual(['pin', '-go', 'use-a_b-v20', 'n', 'n-1', 'set-ext-'])
  })

  test('include those of footnotes that are called', () => {
    const ids = ['fn-a', 'fnref-a']
    expect(scanned('x[^A] [^c]\n\n[^a]: y\n[^b]: z').anchors).toEqual(ids)
  })

  test('headings keep their source for other slug rules', () => {
    expect(readMarkdown(rootLayer('## *A* {#b} ##'), emptyScan())).toEqual([{ text: 'A {#b}', source: '*A* {#b}' }])
  })
})

describe('MDX', () => {
  test.each([
    ['import a from "https://no.example"\nimport b from "./b"\n\n[a](1)', ['1']],
    ['export const a = {\n  b: "[a](no)",\n\n  c: f[0](no),\n}\n\n[a](1)', ['1']],
    ['We\nimport [a](1)', ['1']],
    ['<Tabs>\n  <Tab a={{ b: "}" }}>\n      [a](1)\n\n      ```\n      [a](no)\n      ```\n  </Tab>\n</Tabs>', ['1']],
    ['<div>\n[a](1)\n[b](2)\n</div>', ['1', '2']],
    ['<Note>\n[k]: 1\n</Note>', ['1']],
    ["{/* it's\n\n[a](no)\n\n*/}\n[a](1) {f[0](no)} {a && <p>it's</p>} [b](2)", ['1', '2']],
    ['<a href={x}>a</a> <img {...p} style={{ a: 1 }} src="1" /> <Image src="no" /> <></>', ['1']],
    ['<Card\n  a="https://no.example"\n\n  b={[f[0](no)]}\n/>\n\n[a](1)', ['1']],
    ['a { b [c](1)\n\n{\n\n[d](2)', ['1', '2']],
  ])('%j', (text, expected) => {
    for (const ending of ['\n', '\r\n', '\r']) expect(references(text.replaceAll('\n', ending), true)).toEqual(expected)
  })
})

describe('against micromark', () => {
  const soup = (tokens) =>
    fc.array(fc.constantFrom(...tokens), { maxLength: 18, size: 'max' }).map((parts) => parts.join(''))
  const INLINE = [
    '[',
    ']',
    '![',
    '](u)',
    '](<a b> "t")',
    '(',
    ')',
    '[r] ',
    '[r][]',
    '[^n]',
    '`',
    '``',
    '\\',
    '<',
    '>',
    '<b>',
    '<i x="',
    '"',
    '<!-- ',
    '-->',
    '*',
    '_',
    '**',
    ' ',
    'a',
    '.',
    '&amp;',
    'www.a.b',
    'http://c.d',
    '/e',
    'x@y.z',
    '\n',
  ]
  const BLOCK = [
    '\n',
    '\n',
    '\n\n',
    '> ',
    '- x',
    '1. x',
    ' ',
    '  ',
    '    ',
    '\t',
    '```',
    '~~~',
    '# ',
    '===',
    '---',
    '[a](u)',
    '[d]: v',
    '[d]:',
    ' "t"',
    '<div>',
    '\n\n<b>',
    '<!--',
    '-->',
    '|',
    '|-|',
    '[^m]: ',
    'x',
    '`',
  ]

  // In these five cases micromark departs from CommonMark or GFM.
  test.each([
    ['a list may start at 2 after indented code (§5.2)', '    code\n2. [d]: v'],
    ['a lone tag continues a paragraph lazily (§4.6, §5.1)', '> a\n<b>\n[a](v)'],
    ['a footnote in a footnote needs an indent of its own', '[^m]: [^m]: <!--\n\t[a](v)'],
  ])('%s', (_, text) => expect(references(text)).toEqual(['v']))

  test.each([
    ['the rule of three counts whole runs, not what is left of them (§6.2)', '# **[***[**', '[[*'],
    ['a line loses its indentation inside a code span too (§4.8)', '`a\n    b`\n===', 'a b'],
  ])('%s', (_, text, heading) => expect(inScanner(text).headings).toEqual([heading]))

  const LAZY_LONE_TAG = /^ *>.*\n(?:.+\n)* *<[^<>]*> *\n/m
  const NESTED_FOOTNOTE = /\[\^m\]:.*[^\n]\[\^m\]:/s
  const RUN_USED_IN_PART = /^(?=.*([*_])\1)(?:.*?\1+(?!\1)){3}|\*{3}|_{3}/
  const INDENTED_IN_CODE = /`.*\n[> \t]*[ \t].*`/s

  function assertAgrees(text) {
    fc.pre(!LAZY_LONE_TAG.test(text) && !NESTED_FOOTNOTE.test(text))
    const [found, expected] = [inScanner(text), inMicromark(text)]
    expect(found.references).toEqual(expected.references)
    if (!RUN_USED_IN_PART.test(text) && !INDENTED_IN_CODE.test(text)) expect(found.headings).toEqual(expected.headings)
  }

  test.each([`www.${'a'.repeat(300)}_b.c`, `${'_www.'.repeat(99)}a.b`, `www.a_b.${'c.'.repeat(200)}d_ x`])(
    'a long domain is judged by its last two labels (%#)',
    assertAgrees,
  )

  test('inline content', () => {
    const documents = fc.tuple(fc.constantFrom('', '# '), soup(INLINE))
    fc.assert(fc.property(documents, (parts) => assertAgrees(`${parts.join('')}\n\n[r]: w\n[^n]: z`)))
  })

  test('blocks', () => fc.assert(fc.property(soup(BLOCK), assertAgrees)))

  test('an edit to the span of a destination changes that destination alone', () => {
    fc.assert(
      fc.property(soup(BLOCK), (text) => {
        const before = references(text)
        for (const [index, { value }] of scanned(text).references.entries()) {
          if (!/^[uv]$/.test(value.text)) continue
          const edited = `${text.slice(0, rootOffset(value, 0))}z${text.slice(rootOffset(value, 1))}`
          expect(references(edited)).toEqual(before.with(index, 'z'))
        }
      }),
    )
  })
})

describe('hostile input', () => {
  // Quadratic work on any of these would outlast the test's time limit many times over.
  test.each([
    '[',
    ']',
    '[a](',
    '[a](<b',
    '[ (](',
    '![[]()',
    '[a]',
    '*a_ ',
    '*a **a ',
    '\\``',
    '<!--',
    '<?',
    '<![CDATA[',
    '<a b="',
    '<script>',
    '_www.',
    '(www.a_',
    '(http://a_',
    'a.',
    'a@',
    ' ',
    '#',
    '|',
    '{',
    '<a b={',
    '{"',
    '[^',
    '\n> a',
    '\n[r]: w',
    '\n{',
  ])(
    '%j repeated',
    (unit) => {
      for (const mdx of [false, true]) {
        expect(
          references(`[r]: w\n# http://a.b/${unit.repeat(50_000)}x ${unit.repeat(50_000)}x\n\n[a](end)`, mdx).at(-1),
        ).toBe('end')
      }
    },
    20_000,
  )

  test('paragraphs and cells that do not matter are not kept', () => {
    const options = { mdx: false, python: false, matters: (text) => text.includes('@') }
    const { blocks } = readBlocks(rootLayer('a\n\nb|@\n-|-\nc|d\n# e'), options, [])
    expect(blocks.map(({ content }) => content.text.trim())).toEqual(['@', 'e'])
  })

  test.each(['> ', '- ', '[^a]: '])('nesting with %j is read to a limit, then refused', (marker) => {
    expect(references(`${marker.repeat(256)}[a](b)`)).toEqual(['b'])
    const { references: kept, faults } = scanned(`[a](b)\n\n${marker.repeat(100_000)}x`)
    expect([kept.length, faults.map(({ code }) => code)]).toEqual([1, ['too-deep']])
  })
})
