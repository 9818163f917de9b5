import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { TokenType, tokenizer } from '@csstools/css-tokenizer'
import { createMultibyteEncoder } from '@exodus/bytes/multi-byte.js'
import { type DocumentFormat, extractLinks, rewriteLinks } from 'basepoint/documents'
import { compare, consume } from './compare.js'
import {
  htmlparser2Xml,
  type Input,
  postcssUrls,
  resolveHtml,
  rewriteHtml,
  saxes,
  tokenizeHtml,
  url,
} from './document-peers.js'
import { pages, SITES, sitePath, urlList } from './inputs.js'

type Job = (input: Input) => unknown

/** Run on its own, this file takes an expression that picks rows by name. */
const only = new RegExp(process.argv[2] ?? '')

async function row(work: string, documents: Input[], ours: Job, peers: Record<string, Job>): Promise<void> {
  if (!only.test(work)) return
  const bytes = documents.reduce((sum, { length }) => sum + length, 0)
  const onAll = (job: Job) => (): void => {
    for (const document of documents) job(document)
  }
  await compare({
    work,
    target: 2,
    per: { bytes },
    rounds: Math.max(7, Math.min(200, Math.round(1.5e7 / bytes))),
    basepoint: onAll(ours),
    peers: Object.fromEntries(Object.entries(peers).map(([name, job]) => [name, onAll(job)])),
  })
}

const extract =
  (format: DocumentFormat) =>
  (input: Input): void => {
    for (const { target } of extractLinks(input, { format, url }).links) consume(target)
  }

const filesEndingIn = (extension: string): string[] =>
  SITES.map(sitePath).flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' })
      .filter((path) => path.endsWith(extension) && existsSync(join(root, path)))
      .map((path) => readFileSync(join(root, path), 'utf8')),
  )
const utf8 = (texts: string[]): Buffer[] => texts.map((text) => Buffer.from(text))
const every = <T>(step: number, items: T[]): T[] => items.filter((_, index) => index % step === 0)
const escaped = (text: string): string => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;')

const all = SITES.flatMap(pages)
const sample = every(30, all).map(({ bytes }) => String(bytes).replace(/<meta[^>]*charset[^>]*>/i, ''))
const inTags = (change: (tag: string) => string): Buffer[] =>
  utf8(sample.map((page) => page.replace(/<\/?[a-z][^<>]*>/g, change)))
const inHrefs = (suffix: string): Buffer[] =>
  utf8(sample.map((page) => page.replaceAll(/(?<=href="[^"#]*)\.html/g, suffix)))
const translated = (language: string): Buffer[] =>
  every(
    2,
    all.filter((page) => page.url.includes(`/apache/${language}/`)),
  ).map(({ bytes }) => bytes)
const declaring = (label: string): Buffer[] =>
  all.map(({ bytes }) => bytes).filter((bytes) => bytes.subarray(0, 1024).includes(`charset=${label}`))
const toShiftJis = createMultibyteEncoder('shift_jis')
const drawings = filesEndingIn('.svg')
const icon =
  '<svg viewBox="0 0 24 24" width="16" fill="none"><g stroke="currentColor"><path d="M4 6h16M4 12h16M4 18h16"/><circle cx="12" cy="12" r="9"></circle></g></svg>'
const script = filesEndingIn('.js')
  .join('\n')
  .replaceAll(/<\/script|<!--/g, '')
  .slice(0, 60_000)

const HTML: Record<string, Input[]> = {
  'tiny pages': utf8(
    all.map(
      (page, index) =>
        `<!doctype html><meta charset="utf-8"><title>Page ${index}</title><p>This page has moved to <a href="${page.url.slice(19)}">a new place</a>.</p>`,
    ),
  ),
  'as published': utf8(sample),
  'as text': sample,
  'minified, on one line': utf8(sample.map((page) => page.replace(/\s+/g, ' ').replaceAll('> <', '><'))),
  unquoted: inTags((tag) => tag.replace(/="([^\s"'=<>`]+)"(?!\/)/g, '=$1')),
  'upper case': inTags((tag) => tag.replace(/^<\/?\w+|\s[\w-]+=/g, (name) => name.toUpperCase())),
  'single quotes': inTags((tag) => tag.replace(/"([^"']*)"/g, "'$1'")),
  'non-ASCII links': inHrefs('-안내서-é.html'),
  'entities in links': inHrefs('.php?a=1&amp;b=2&amp;c=&#51;'),
  'EUC-KR': every(2, declaring('EUC-KR')),
  Shift_JIS: translated('ja').map((bytes) =>
    Buffer.from(toShiftJis(`<meta charset=shift_jis>${String(bytes).replace(/[^\0-\x7fぁ-んァ-ヶ、。]/g, '字')}`)),
  ),
  'Latin-1': translated('fr').map((bytes) => Buffer.from(`<meta charset=latin1>${bytes}`, 'latin1')),
  'UTF-16': sample.map((page) => Buffer.from(`\ufeff${page}`, 'utf16le')),
  'an SVG icon in each link': utf8(every(3, sample).map((page) => page.replaceAll('</a>', `${icon}</a>`))),
  'inline scripts': utf8(every(3, sample).map((page) => `<script>${script}</script>${page}`)),
}
for (const [name, documents] of Object.entries(HTML)) {
  await row(`HTML, ${name}`, documents, extract('html'), { 'htmlparser2 tokenizer': tokenizeHtml })
}
for (const name of ['tiny pages', 'non-ASCII links', 'entities in links']) {
  await row(`HTML, ${name}, against the same job`, HTML[name], extract('html'), { 'htmlparser2 and URL': resolveHtml })
}

const REWRITES: Record<string, (reference: string) => string | undefined> = {
  'every link': (reference) => `/v2/${reference}`,
  'a few links': (reference) => (reference.endsWith('index.html') ? `${reference}?v=2` : undefined),
}
for (const [name, rewrite] of Object.entries(REWRITES)) {
  await row(
    `rewriteLinks, ${name}`,
    utf8(sample),
    (input) => rewriteLinks(input, ({ reference }) => rewrite(reference), { format: 'html', url }),
    {
      'htmlparser2 and URL': (input) => rewriteHtml(input, rewrite),
    },
  )
}

const sheets = filesEndingIn('.css')
const minified = sheets
  .join('')
  .replace(/\/\*.*?\*\//gs, '')
  .replace(/\s*([{}:;,])\s*/g, '$1')
const images = drawings.map(
  (svg, index) => `.i${index}{background:url(data:image/svg+xml;base64,${Buffer.from(svg).toString('base64')})}`,
)
const CSS: Record<string, string[]> = {
  'as published': sheets,
  'large and minified': [minified.repeat(10)],
  'with data: URLs': [(minified + images.join('')).repeat(5)],
  'escaped class names': [minified.replace(/\.(?=[a-z]+[{,])/g, '.md\\:w-1\\/2-').repeat(10)],
}
for (const [name, texts] of Object.entries(CSS)) {
  await row(`CSS, ${name}`, utf8(texts), extract('css'), {
    postcss: postcssUrls,
    'csstools tokenizer'(input) {
      const tokens = tokenizer({ css: String(input) })
      while (tokens.nextToken()[0] !== TokenType.EOF);
    },
  })
}

const entries = urlList('kasztp.txt')
  .slice(0, 20_000)
  .map(
    (loc) =>
      `<url>\n <loc>${escaped(loc)}</loc>\n <lastmod>2020-01-01</lastmod>\n <changefreq>daily</changefreq>\n</url>\n`,
  )
const articles = every(8, pages('postgresql'))
const feed = (wrap: (html: string) => string): string[] => {
  const items = articles.map(
    ({ url, bytes }) => `<item><link>${url}</link><description>${wrap(String(bytes))}</description></item>`,
  )
  return [`<rss version="2.0"><channel>${items.join('\n')}</channel></rss>`]
}
const XML: Record<string, string[]> = {
  sitemap: [`<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${entries.join('')}</urlset>`],
  'feed of escaped HTML': feed(escaped),
  'feed of HTML in CDATA': feed((html) => `<![CDATA[${html.replaceAll(']]>', ']]&gt;')}]]>`),
  XHTML: articles.map(({ bytes }) => String(bytes)),
  SVG: drawings,
}
for (const [name, texts] of Object.entries(XML)) {
  await row(`XML, ${name}`, utf8(texts), extract('xml'), { htmlparser2: htmlparser2Xml, saxes })
}
