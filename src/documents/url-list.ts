import { excerpt, type Layer } from './layer.js'
import type { Scan } from './scan.js'

const FILLED_LINE = /\S[^\r\n]*/g
export const ABSOLUTE: RegExp = /^[a-z][a-z\d+.-]*:\/\//i

/** Reads a text sitemap: one absolute URL a line, and nothing else (sitemaps.org protocol, "Text file"). */
export function scanUrlList(list: Layer, scan: Scan): void {
  for (const { 0: line, index } of list.text.matchAll(FILLED_LINE)) {
    if (ABSOLUTE.test(line)) {
      const value = excerpt(list, index, index + line.trimEnd().length, 'none')
      scan.references.push({ kind: 'sitemap', value, scope: undefined })
    } else {
      scan.faults.push({
        offset: index,
        code: 'malformed',
        message: 'a text sitemap holds only absolute URLs; this line is not one',
      })
    }
  }
}
