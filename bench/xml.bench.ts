import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { extractLinks } from 'basepoint/documents'
import { Parser } from 'htmlparser2'
import { SaxesParser } from 'saxes'
import { compare, consume } from './compare.js'
import { pages, SITES, sitePath, urlList } from './inputs.js'

const url = 'https://example.com/feed.xml'
const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

const entries = urlList('kasztp.txt').map(
  (loc) =>
    `<url>\n <loc>${escaped(loc)}</loc>\n <lastmod>2020-01-01</lastmod>\n <changefreq>daily</changefreq>\n</url>\n`,
)
const articles = pages('postgresql').filter((_, index) => index % 4 === 0)
const feed = (wrap: (html: string) => string): Buffer[] => {
  const items = articles.map(
    ({ url, bytes }) => `<item><link>${url}</link><description>${wrap(String(bytes))}</description></item>`,
  )
  return [Buffer.from(`<rss version="2.0"><channel>${items.join('\n')}</channel></rss>`)]
}

const inputs: Record<string, Buffer[]> = {
  sitemap: [Buffer.from(`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join('')}</urlset>`)],
  'feed of escaped HTML': feed(escaped),
  'feed of HTML in CDATA': feed((html) => `<![CDATA[${html.replaceAll(']]>', ']]&gt;')}]]>`),
  XHTML: articles.map(({ bytes }) => bytes),
  SVG: SITES.map(sitePath).flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith('.svg'))
      .map((path) => readFileSync(join(root, path))),
  ),
}

// The peers do less: no namespaces, bases, positions or CSS.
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

function saxes(xml: string): void {
  const { onopentag, ontext, onclosetag } = handlers()
  const parser = new SaxesParser()
  parser.on('opentag', ({ name, attributes }) => onopentag(name, attributes))
  parser.on('text', ontext)
  parser.on('cdata', ontext)
  parser.on('closetag', ({ name }) => onclosetag(name))
  parser.on('error', ({ message }) => consume(message))
  parser.write(xml).close()
}

for (const [name, documents] of Object.entries(inputs)) {
  await compare({
    work: `XML bytes to resolved links, ${name}`,
    target: 2,
    per: { bytes: documents.reduce((sum, { length }) => sum + length, 0) },
    rounds: name === 'SVG' ? 200 : 7,
    basepoint() {
      for (const bytes of documents) {
        for (const { target } of extractLinks(bytes, { format: 'xml', url }).links) consume(target)
      }
    },
    peers: {
      htmlparser2() {
        for (const bytes of documents) new Parser(handlers(), { xmlMode: true }).end(String(bytes))
      },
      saxes() {
        for (const bytes of documents) saxes(String(bytes))
      },
    },
  })
}
