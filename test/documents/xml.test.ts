import fc from 'fast-check'
import { SaxesParser } from 'saxes'
import { describe, expect, test } from 'vitest'
import { extractLinks } from '../../src/documents/index.js'
import { rootLayer, rootOffset } from '../../src/documents/layer.js'
import { emptyScan } from '../../src/documents/scan.js'
import { MAX_DEPTH, scanXml } from '../../src/documents/xml/scanner.js'

const url = 'http://h/d/f.xml'
const ATOM = 'http://www.w3.org/2005/Atom'
const XHTML = 'http://www.w3.org/1999/xhtml'
const XLINK = 'http://www.w3.org/1999/xlink'
const read = (xml) => extractLinks(xml, { format: 'xml', url })

/** Each link as its kind and target, then each problem's code. */
function summary(xml) {
  const { links, problems } = read(xml)
  return [
    ...links.map(({ kind, target }) => `${kind} ${target?.replace('http://h/d/', '')}`),
    ...problems.map(({ code }) => code),
  ]
}

describe('vocabularies', () => {
  test.each([
    [
      `<a:feed xmlns:a="${ATOM}"><a:id>i</a:id><a:icon> x </a:icon><link href="no"/><a:content src="c"/></a:feed>`,
      ['icon x', 'content[src] c'],
    ],
    [
      `<feed xmlns="${ATOM}"><title>&lt;a href="no"></title><summary type="html">&lt;a href="y"></summary></feed>`,
      ['a[href] y'],
    ],
    [
      '<feed xml:base="a/"><link xml:base="b/" href="x"/><link href="y"/></feed>',
      ['link[href] a/b/x', 'link[href] a/y'],
    ],
    [
      '<rss><guid>a</guid><guid isPermaLink="false">b</guid><enclosure url="e"/><link/></rss>',
      ['guid a', 'enclosure[url] e'],
    ],
    [
      '<rss xmlns:m="http://search.yahoo.com/mrss/"><m:content url="m"/><itunes:image href="i"/></rss>',
      ['media:content[url] m', 'itunes:image[href] i'],
    ],
    [
      '<rss><description>&lt;base href="b/">&lt;a href="x"></description><link>y</link></rss>',
      ['a[href] b/x', 'link y'],
    ],
    ['<r:RDF xmlns:r="urn:r" xmlns="http://purl.org/rss/1.0/"><link>x</link></r:RDF>', ['link x']],
    [
      '<urlset xmlns="https://www.google.com/schemas/sitemap/0.84"><loc>a</loc><image:loc>b</image:loc></urlset>',
      ['loc a', 'image:loc b'],
    ],
    ['<sitemapindex><sitemap> <loc>a</loc> </sitemap><sitemap>b</sitemap></sitemapindex>', ['loc a', 'sitemap b']],
    [
      `<svg xmlns:l="${XLINK}"><use l:href="u" fill="url(f)"/><style><![CDATA[@import "s"]]></style></svg>`,
      ['use[xlink:href] u', 'use[fill] url() f', 'style @import s'],
    ],
    [
      `<html xmlns="${XHTML}"><link href="x"/><base href="b/"/><script/><img src="y"/></html>`,
      ['link[href] b/x', 'img[src] b/y'],
    ],
    [
      `<?xml-stylesheet title="href='no'" href='s'?><d><xi:include href="i"/><e xlink:href="x"/><link>no</link></d>`,
      ['xml-stylesheet[href] s', 'xi:include[href] i', 'e[xlink:href] x'],
    ],
    ['<svg xmlns="urn:other" xmlns:xlink="urn:other"><a href="no" xlink:href="no"/></svg>', []],
  ])('%s', (xml, expected) => expect(summary(xml)).toEqual(expected))

  test('anchors', () => {
    expect(read('<d id="a"><e xml:id="b"/><!-- <e id="no"/> --></d>').anchors).toEqual(['a', 'b'])
  })
})

describe('entities', () => {
  test.each([
    [
      `<!DOCTYPE svg [<!-- ' ]> --><!ENTITY n "${XLINK}"><!ENTITY a "&b;/"><!ENTITY b 'x'>]><svg xmlns:l="&n;"><a l:href="&a;y"/></svg>`,
      ['a[xlink:href] x/y'],
    ],
    [
      '<!DOCTYPE rss [<!ENTITY e SYSTEM "e.txt">]><rss><title>&e;</title><link>&e;</link><link>b</link></rss>',
      ['link b', 'unknown-entity'],
    ],
    ['<feed xml:base="&e;"><link href="a"/><link href="b"/></feed>', ['unknown-entity']],
    ['<!DOCTYPE rss [<!ENTITY e "&e;">]><rss><link>&e;</link></rss>', ['unknown-entity']],
    ['<!DOCTYPE rss [<!ENTITY e "<link>a</link>">]><rss>&e;</rss>', ['unknown-entity']],
    ['<rss><link>&eacute;?a&b=1</link></rss>', ['link %C3%A9?a&b=1']],
  ])('%s', (xml, expected) => expect(summary(xml)).toEqual(expected))

  test('expansion is limited', () => {
    const levels = Array.from({ length: 12 }, (_, n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`).join('')
    const xml = `<!DOCTYPE rss [<!ENTITY e0 "${'x'.repeat(99)}">${levels}]><rss><link>&e12;</link><link>a</link></rss>`
    expect(summary(xml)).toEqual(['link a', 'unknown-entity', 'too-large'])
  })
})

describe('malformed documents', () => {
  test.each([
    ['<rss><link>a</link><link>http://cut', ['link a', 'truncated']],
    ['<rss><link>a</link><enclosure url="b', ['link a', 'truncated']],
    ['<rss><description><![CDATA[<a href="a"><a href="cu', ['a[href] a', 'truncated']],
    ['<rss><description>1 < 2<br><img src=a></description></p><link>b</link></rss>', ['img[src] a', 'link b']],
    ['<rss><item><link>a</item><link>b</link></rss>', ['link b', 'malformed-xml']],
    ['<svg><use href="a/><use href="b"/><use href="c"/></svg>', ['use[href] c', 'malformed-xml']],
    ['Not found', ['malformed-xml']],
    ['', []],
  ])('%s', (xml, expected) => expect(summary(xml)).toEqual(expected))

  test('a flood of faults is counted, and reading goes on', () => {
    const { links, problems } = read(`<rss>${'<a '.repeat(500)}<link>x</link></rss>`)
    expect([links.length, problems.length]).toEqual([1, 101])
    expect(problems.at(-1).message).toContain('399 more faults')
  })

  test('nesting is limited', () => {
    const nested = (depth) =>
      `<svg>${'<g xml:base=".">'.repeat(depth - 2)}<a href="x"/>${'</g>'.repeat(depth - 2)}</svg>`
    expect(summary(nested(MAX_DEPTH))).toEqual(['a[href] x'])
    expect(summary(nested(MAX_DEPTH + 1))).toEqual(['too-deep'])
  })
})

test.each([
  ['<link>\r\n a&amp;b </link>', 'a&amp;b', 'xml-text'],
  ['<link> <![CDATA[ a&b ]]> </link>', 'a&b', 'xml-cdata'],
  ['<link>a<![CDATA[&b]]></link>', 'a<![CDATA[&b]]>', 'xml-text'],
  ['<link><![CDATA[a]]>b</link>', '<![CDATA[a]]>b', 'xml-text'],
  ['<description>x<![CDATA[<a href="a]]>"></description>', 'a', 'xml-cdata'],
  ['<description><![CDATA[<a href="a]]>b"></description>', 'a]]>b', 'opaque'],
  ['<link>&e;/a</link>', '&e;/a', 'xml-text'],
  ['<svg:g style="&e;"/>', '&e;', 'opaque'],
  ['<atom:content type="text/html" mode="base64"> PGEgaHJlZj14Pg== </atom:content>', 'PGEgaHJlZj14Pg==', 'opaque'],
])('%s is written as %s', (element, written, quoting) => {
  const xml = `\ufeff<!DOCTYPE rss [<!ENTITY e "fill:url(x)">]><rss>${element}</rss>`
  const scan = emptyScan()
  scanXml(rootLayer(xml), scan)
  let layer = scan.references[0].value
  expect(xml.slice(rootOffset(layer, 0), rootOffset(layer, layer.text.length))).toBe(written)
  while (layer.parent.parent) layer = layer.parent
  expect(layer.quoting).toBe(quoting)
})

describe('against saxes', () => {
  const joined = (...parts) => fc.array(fc.constantFrom(...parts), { maxLength: 5 }).map((list) => list.join(''))
  const plain = ['a', 'é', '😀', '/', ' ', '\r\n', '\t', '>', '&amp;', '&lt;', '&#10;', '&#x1F600;', '&quot;']
  const text = joined(...plain, '<![CDATA[ b&amp;<\r]]>', '<![CDATA[]]>', '<!--<icon>-->', '<?p <icon>?>')
  const attribute = (name, value) =>
    fc.oneof(
      fc.constant(''),
      value.map((v) => ` ${name}="${v}"`),
      value.map((v) => `\n${name} = '${v}'`),
    )
  const namespace = fc.constantFrom(ATOM, XLINK, 'urn:x')
  const attributes = fc
    .tuple(
      attribute('href', joined(...plain)),
      attribute('p:href', joined(...plain)),
      attribute('xmlns', namespace),
      attribute('xmlns:p', namespace),
      attribute('xml:base', fc.constantFrom('a/', '../', '/b/c')),
    )
    .map((list) => list.join(''))
  const element = (names, content) =>
    fc
      .tuple(fc.constantFrom(...names), attributes, content)
      .map(([name, list, inner]) => (inner ? `<${name}${list}>${inner}</${name} >` : `<${name}${list}/>`))
  const leaf = element(['icon', 'p:icon', 'link', 'p:link'], text)
  const parent = (child) =>
    element(
      ['entry', 'p:entry'],
      fc.array(fc.oneof(leaf, child, text), { maxLength: 4 }).map((list) => list.join('')),
    )
  const feed = parent(parent(leaf)).map((inner) => `<feed xmlns="${ATOM}" xmlns:p="${ATOM}">${inner}</feed>`)

  function oracle(xml) {
    const found = []
    const bases = [url]
    let content = ''
    const parser = new SaxesParser({ xmlns: true })
    parser.on('opentag', (tag) => {
      bases.push(new URL(tag.attributes['xml:base']?.value ?? '', bases.at(-1)).href)
      content = ''
      for (const { uri, local, value } of Object.values(tag.attributes)) {
        const isAtomLink = uri === '' && tag.uri === ATOM && tag.local === 'link'
        if (local === 'href' && (uri === XLINK || isAtomLink)) found.push([value, bases.at(-1)])
      }
    })
    const append = (more) => {
      content += more
    }
    parser.on('text', append)
    parser.on('cdata', append)
    parser.on('closetag', (tag) => {
      const base = bases.pop()
      if (tag.uri === ATOM && tag.local === 'icon' && content.trim()) found.push([content.trim(), base])
    })
    parser.write(xml).close()
    return found
  }

  test('references and bases agree', () => {
    fc.assert(
      fc.property(feed, (xml) => {
        const { links, problems } = read(xml)
        expect(links.map(({ reference, base }) => [reference, base])).toEqual(oracle(xml))
        expect(problems).toEqual([])
        const bytes = Buffer.from(xml)
        const written = read(bytes).links.map(({ span }) => bytes.toString('utf8', span.start, span.end))
        expect(written).toEqual(links.map(({ span }) => xml.slice(span.start, span.end)))
      }),
    )
  })

  test('replacing a span changes that reference and no other', () => {
    fc.assert(
      fc.property(feed, (xml) => {
        const { links } = read(xml)
        const edited = links.reduceRight(
          (rest, { span }, n) => `${rest.slice(0, span.start)}new${n}${rest.slice(span.end)}`,
          xml,
        )
        expect(oracle(edited).map(([reference]) => reference)).toEqual(links.map((_, n) => `new${n}`))
      }),
    )
  })

  test('a document cut short is a fault, and gives no wrong link', () => {
    fc.assert(
      fc.property(feed, fc.nat(), (xml, cut) => {
        const { links, problems } = read(xml.slice(0, 1 + (cut % (xml.length - 1))))
        expect(links).toEqual(read(xml).links.slice(0, links.length))
        expect(problems).not.toEqual([])
      }),
    )
  })
})

test('skipping plain elements changes nothing', () => {
  const attribute = fc.constantFrom(
    ' class="c"',
    ' id="i"',
    ' href="h"',
    ' href ="h"',
    ' fill="#fff"',
    ' fill="url(f)"',
    ' name="n"',
    ' xlink:href="x"',
    ' xml:id="j"',
    ' style="a:url(s)"',
    ' url="u"',
    ' t="<"',
  )
  const element = fc
    .tuple(
      fc.constantFrom('a', 'g', 'link', 'loc', 'style', 'enclosure', 'linked'),
      fc.array(attribute, { maxLength: 2 }),
      fc.constantFrom('/>', '>', '>url(t)</$>', '></g>'),
    )
    .map(([name, list, end]) => `<${name}${list.join('')}${end.replace('$', name)}`)
  fc.assert(
    fc.property(fc.constantFrom('svg', 'html', 'rss', 'feed', 'urlset'), fc.array(element), (root, elements) => {
      // Nothing is skipped in a document that declares an entity with markup.
      const [fast, general] = ['(b/)', '<b/>'].map((entity) =>
        read(`<!DOCTYPE d [<!ENTITY e "${entity}">]><${root}>${elements.join('')}</${root}>`),
      )
      expect(fast).toEqual(general)
    }),
  )
})
