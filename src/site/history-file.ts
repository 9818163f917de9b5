import { History } from '../address/history.js'
import { readAddress } from '../address/host.js'
import { hasScheme } from '../address/scheme.js'
import { extractLinks } from '../documents/extract.js'
import type { Problem } from '../documents/link.js'
import { UriError } from '../syntax/error.js'
import { tryParse } from '../whatwg/index.js'
import { SiteError } from './failure.js'
import { readJson, readText } from './files.js'

/** A URL as a file gives it, and where. */
interface Listed {
  readonly text: string
  readonly line?: number
}

/** Chrome's `Bookmarks` file and Firefox's backups nest their folders. */
function inJson(root: unknown): Listed[] {
  const listed: Listed[] = []
  const pending = [root]
  for (const node of pending) {
    if (typeof node !== 'object' || node === null) continue
    for (const [key, value] of Object.entries(node)) {
      if ((key === 'url' || key === 'uri') && typeof value === 'string') listed.push({ text: value })
      else pending.push(value)
    }
  }
  return listed
}

function inHtml(html: string): Listed[] {
  const { links } = extractLinks(html, { format: 'html' })
  return links.filter(({ kind }) => kind === 'a[href]').map(({ reference, line }) => ({ text: reference, line }))
}

/** A spreadsheet quotes a cell that holds its separator, and pads empty rows with separators. */
function inList(list: string): Listed[] {
  return list
    .split(/\r\n?|\n/)
    .map((text, index) => ({ text: text.trim().replace(/^"(.*)"$/, '$1'), line: index + 1 }))
    .filter(({ text }) => !/^(?:#|[\s,;]*$)/.test(text))
}

/**
 * Reads saved history, a list of URLs, or a browser's bookmarks export. Each URL listed counts as one visit.
 *
 * @throws {SiteError} if the file is unreadable, malformed, or holds text but no URL.
 */
export function readHistory(path: string): { history: History; problems: Problem[] } {
  const text = readText(path).trimEnd()
  const opening = text.trimStart()[0]
  const json = opening === '{' ? readJson(path) : undefined
  try {
    if (json?.format !== undefined) return { history: History.fromJSON(json), problems: [] }
  } catch (error) {
    throw error instanceof UriError ? new SiteError('invalid-history', `${path}: ${error.reason}`) : error
  }
  const now = Date.now()
  const history = new History({ now: () => now })
  const problems: Problem[] = []
  for (const { text: written, line } of json ? inJson(json) : opening === '<' ? inHtml(text) : inList(text)) {
    const kind = hasScheme(written) ? undefined : readAddress(written)?.kind
    const url = tryParse(kind === 'domain' ? `https://${written}` : kind === 'local' ? `http://${written}` : written)
    if (url !== undefined && !/^[^:]*:\s/.test(written)) history.add(url.href)
    else
      problems.push({
        document: path,
        line,
        column: 1,
        severity: 'warning',
        code: 'not-a-url',
        message: 'this is not a URL, and was passed over',
      })
  }
  if (history.size === 0 && text !== '')
    throw new SiteError(
      'invalid-history',
      `${path}: there is no URL in it; give saved history, one URL a line, or a bookmarks export`,
    )
  return { history, problems }
}
