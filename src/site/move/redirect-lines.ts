import { existsSync, readFileSync } from 'node:fs'
import { getBOMEncoding } from '@exodus/bytes/encoding.js'
import type { Splice } from '../../documents/splice.js'
import { sha256 } from '../change/changes.js'
import { causeOf, SiteError } from '../failure.js'
import { urlOfPath } from '../site-url.js'
import type { Shift } from './shift.js'

/** A rule for each way in which something moved could be asked for, unless something else will answer there. */
function rules(shift: Shift): string[] {
  const { before, after, paths } = shift
  // `*` and a leading `:` are a rule's own syntax.
  const address = (path: string): string =>
    urlOfPath(before.site, path)
      .replace(/^[^:]*:\/\/[^/]*/, '')
      .replace(/\*/g, '%2A')
      .replace(/\/:/g, '/%3A')
  // The first rule that matches wins, so what moves out of a moving folder comes before it.
  return paths.moves
    .toSorted((a, b) => b.from.split('/').length - a.from.split('/').length)
    .flatMap(({ from, to }) => {
      if (before.files.kindOf(from) === 'folder')
        return from === to ? [] : [`${address(from)}/* ${address(to)}/:splat 301`]
      const stem = from.replace(/\.[^./]*$/, '')
      return [...new Set([from, stem, `${stem}.html`, `${stem}/`, from.slice(0, from.lastIndexOf('/') + 1)])]
        .filter((path) => before.host.find(path, false)?.path === from && after.host.find(path, false) === undefined)
        .map((path) => `${address(path)} ${address(shift.follow(path, false, false))} 301`)
    })
}

function readIfPresent(file: string): Buffer | undefined {
  try {
    return existsSync(file) ? readFileSync(file) : undefined
  } catch (error) {
    throw new SiteError('unreadable', `${file}: ${causeOf(error)}`)
  }
}

/** What to add to the end of a `_redirects` file, and the digest of that file if it exists. */
export function appendRedirects(file: string, shift: Shift): { digest: string | undefined; splices: Splice[] } {
  const content = readIfPresent(file)
  if (content !== undefined && getBOMEncoding(content)?.startsWith('utf-16')) {
    throw new SiteError('encoding', `${file}: it is UTF-16, which no server reads; save it as UTF-8`)
  }
  const text = content?.toString() ?? ''
  const lineEnd = text.includes('\r\n') ? '\r\n' : '\n'
  const present = new Set(text.split(/\r?\n/))
  const lines = rules(shift).filter((rule) => !present.has(rule))
  const added = (text === '' || text.endsWith('\n') ? '' : lineEnd) + lines.map((line) => line + lineEnd).join('')
  const end = content?.length ?? 0
  return {
    digest: content && sha256(content),
    splices: lines.length === 0 ? [] : [{ start: end, end, bytes: Buffer.from(added) }],
  }
}
