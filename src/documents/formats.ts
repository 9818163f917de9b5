import { getBOMEncoding, isomorphicDecode, labelToName } from '@exodus/bytes/encoding.js'
import { scanCss } from './css.js'
import { scanHeaders } from './headers.js'
import { htmlEncoding } from './html/encoding.js'
import { scanHtml } from './html/scanner.js'
import type { Layer } from './layer.js'
import { type MarkdownOptions, scanMarkdown } from './markdown/scanner.js'
import type { Scan } from './scan.js'
import { scanUrlList } from './url-list.js'
import { scanXml } from './xml/scanner.js'

export type DocumentFormat = 'html' | 'css' | 'markdown' | 'mdx' | 'xml' | 'sitemap' | 'headers'

interface FormatRules {
  readonly extensions: readonly string[]
  readonly mediaTypes: readonly string[]
  readonly scan: (document: Layer, scan: Scan, options: Pick<MarkdownOptions, 'slugs'>) => void
  /** The name of the encoding, given the label that the transport sent, if any. */
  readonly encoding: (bytes: Uint8Array, label: string | undefined) => string
  /** Whether the scanner can work on undecoded UTF-8. */
  readonly scansBytes?: true
}

/** A byte-order mark, else the transport's label, else the label in the format's own opening, else UTF-8. */
function declaredBy(opening?: RegExp): FormatRules['encoding'] {
  return (bytes, label) => {
    const own = labelToName(opening?.exec(isomorphicDecode(bytes.subarray(0, 1024)))?.[1] ?? '')
    // A declaration that could be read as ASCII is not in UTF-16, whatever it says (CSS Syntax 3 §3.2).
    return labelToName(getBOMEncoding(bytes) ?? label ?? '') ?? (own?.startsWith('UTF-16') ? null : own) ?? 'UTF-8'
  }
}

export const FORMATS: Readonly<Record<DocumentFormat, FormatRules>> = {
  html: {
    extensions: ['html', 'htm', 'shtml'],
    mediaTypes: ['text/html'],
    scan: (document, scan) => scanHtml(document, scan),
    encoding: htmlEncoding,
    scansBytes: true,
  },
  css: {
    extensions: ['css'],
    mediaTypes: ['text/css'],
    scan: (document, scan) => scanCss(document, scan),
    encoding: declaredBy(/^@charset "([^"]*)";/),
  },
  markdown: {
    extensions: ['md', 'markdown', 'mdown', 'mkd'],
    mediaTypes: ['text/markdown'],
    scan: (document, scan, { slugs }) => scanMarkdown(document, scan, { slugs }),
    encoding: declaredBy(),
  },
  mdx: {
    extensions: ['mdx'],
    mediaTypes: ['text/mdx'],
    scan: (document, scan, { slugs }) => scanMarkdown(document, scan, { mdx: true, slugs }),
    encoding: declaredBy(),
  },
  xml: {
    extensions: ['xml', 'atom', 'rss', 'rdf', 'svg', 'xhtml', 'xht', 'cdf'],
    mediaTypes: ['application/xml', 'text/xml'],
    scan: scanXml,
    encoding: declaredBy(/^\s*<\?xml\s[^>]*encoding\s*=\s*["']([^"']*)/),
  },
  sitemap: { extensions: [], mediaTypes: [], scan: scanUrlList, encoding: declaredBy() },
  headers: { extensions: [], mediaTypes: [], scan: scanHeaders, encoding: declaredBy() },
}

const TEXT_SITEMAP = /(?:^|[/\\])sitemap[^/\\.]*\.txt$/i

const BY_EXTENSION = new Map(
  Object.entries(FORMATS).flatMap(([format, { extensions }]) =>
    extensions.map((name) => [name, format as DocumentFormat]),
  ),
)

/** The format that a file's name stands for, in any letter case. */
export function formatOf(path: string): DocumentFormat | undefined {
  if (TEXT_SITEMAP.test(path)) return 'sitemap'
  return path.includes('.') ? BY_EXTENSION.get(path.slice(path.lastIndexOf('.') + 1).toLowerCase()) : undefined
}

const BY_MEDIA_TYPE = new Map(
  Object.entries(FORMATS).flatMap(([format, { mediaTypes }]) =>
    mediaTypes.map((type) => [type, format as DocumentFormat]),
  ),
)

/** The format of a media type such as `text/html`, given without parameters. */
export function formatOfMediaType(mediaType: string): DocumentFormat | undefined {
  return BY_MEDIA_TYPE.get(mediaType.toLowerCase().replace(/^.*\+xml$/, 'application/xml'))
}

export function isMarkdown(format: DocumentFormat | undefined): boolean {
  return format === 'markdown' || format === 'mdx'
}
