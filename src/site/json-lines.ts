import type { Link } from '../documents/link.js'

const NEEDS_ESCAPE = /[\0-\x1f"\\\x7f-\x9f\ud800-\udfff]/

/** As `JSON.stringify`, but the C1 controls, on which a terminal may act, are escaped too. */
export function toJson(value: unknown): string {
  return JSON.stringify(value).replace(/[\x7f-\x9f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)
}

const escaped = (text: string): string => (NEEDS_ESCAPE.test(text) ? toJson(text).slice(1, -1) : text)

/** One line for each link of a document, without its span. What the lines share is escaped once. */
export function* linksAsJsonLines(links: readonly Link[]): Generator<string> {
  let previous: Link | undefined
  let opening = ''
  let middle = ''
  for (const link of links) {
    if (link.target === null || link.climbs || link.encoding !== undefined || 'redacted' in link) {
      const { document, part, span: _, ...rest } = link
      yield `${toJson({ document, part, ...rest })}\n`
      continue
    }
    if (link.base !== previous?.base || link.baseSource !== previous.baseSource) {
      const part = link.part === undefined ? '' : `","part":"${escaped(link.part)}`
      opening = `{"document":"${escaped(link.document)}${part}","line":`
      middle = `","base":"${escaped(link.base)}","baseSource":"${link.baseSource}","target":"`
      previous = link
    }
    yield `${opening}${link.line},"column":${link.column},"kind":"${escaped(link.kind)}","reference":"${escaped(link.reference)}${middle}${escaped(link.target)}"}\n`
  }
}
