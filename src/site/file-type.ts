import { type ArchiveFormat, archiveFormatOf } from '../archives/formats.js'
import { type DocumentFormat, formatOf } from '../documents/formats.js'

export type InputFormat = DocumentFormat | ArchiveFormat

const GZIPPED = /\.(?:gz|svgz)$/i
const SITEMAP = /sitemap[^/]*$/i

export function isGzipped(path: string): boolean {
  return GZIPPED.test(path)
}

/**
 * How to read a file, by its name. In a folder `x.html.gz` is a copy that a server sends for `x.html`, or a download,
 * so of compressed documents only sitemaps and SVGZ count, unless the file was `named`.
 */
export function inputFormatOf(path: string, named: boolean): InputFormat | undefined {
  const known = formatOf(path) ?? archiveFormatOf(path)
  if (known !== undefined || !isGzipped(path)) return known
  if (/\.svgz$/i.test(path)) return 'xml'
  const inner = formatOf(path.slice(0, -'.gz'.length))
  return SITEMAP.test(path) ? (inner ?? 'xml') : named ? inner : undefined
}
