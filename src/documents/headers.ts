import { refreshUrl } from './html/microsyntax.js'
import { type Escapes, excerpt, type Layer } from './layer.js'
import type { Scan } from './scan.js'

const FIELD_START = /^(location|link|refresh)[ \t]*:(?:[ \t]|\r?\n(?=[ \t]))*/gim
const FIELD_END = /\r?\n(?![ \t])|$/g
/** An obsolete line fold stands for a space (RFC 9112 §5.2). */
const FOLDS: Escapes = { pattern: /\r?\n[ \t]+/g, decode: () => ' ' }

/** The target of each link-value. A `<` in a quoted parameter is text (RFC 8288 §3). */
function linkTargets(field: Layer): Layer[] {
  const targets: Layer[] = []
  let quoted = false
  for (let index = 0; index < field.text.length; index++) {
    const character = field.text[index]
    if (quoted && character === '\\') index++
    else if (character === '"') quoted = !quoted
    else if (character === '<' && !quoted) {
      const end = field.text.indexOf('>', index)
      if (end === -1) break
      targets.push(excerpt(field, index + 1, end, 'none'))
      index = end
    }
  }
  return targets
}

/** Finds the links in the head of an HTTP response. `Content-Location` is neither link nor base (RFC 9110 §8.7). */
export function scanHeaders(head: Layer, scan: Scan): void {
  for (const { 0: opening, 1: name = '', index } of head.text.matchAll(FIELD_START)) {
    const start = index + opening.length
    FIELD_END.lastIndex = start
    const written = head.text.slice(start, FIELD_END.exec(head.text)?.index).trimEnd()
    const field = excerpt(head, start, start + written.length, 'none', FOLDS)
    const key = name.toLowerCase()
    const values = key === 'link' ? linkTargets(field) : [key === 'refresh' ? refreshUrl(field) : field]
    for (const value of values) {
      if (value !== undefined) scan.references.push({ kind: `header[${key}]`, value, scope: undefined })
    }
  }
}
