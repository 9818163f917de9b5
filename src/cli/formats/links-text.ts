import type { Link } from '../../documents/link.js'
import { type Paint, place, printable, shown } from './style.js'

/** One very long reference must not push every target off the screen. */
const MAX_WIDTH = 48

/** One document's links in aligned columns, under a heading for each base. */
export function* linksAsText(links: readonly Link[], paint: Paint): Generator<string> {
  const references = links.map(({ reference }) => shown(reference) || '""')
  const widest = (width: (link: Link, index: number) => number): number =>
    links.reduce((most, link, index) => Math.max(most, Math.min(width(link, index), MAX_WIDTH)), 0)
  const positionWidth = widest(({ line, column }) => `${line}:${column}`.length)
  const kindWidth = widest(({ kind }) => kind.length)
  const referenceWidth = widest((_, index) => (references[index] as string).length)

  for (const [index, link] of links.entries()) {
    const previous = links[index - 1]
    if (link.base !== previous?.base || link.baseSource !== previous.baseSource) {
      const name = paint('bold', place({ document: link.document, part: link.part }))
      yield `${name}  ${paint('dim', `base ${shown(link.base)} (${link.baseSource})`)}\n`
    }
    const where = `${`${link.line}:${link.column}`.padEnd(positionWidth)}  ${printable(link.kind).padEnd(kindWidth)}`
    const target =
      link.target === null ? paint('red', `error: ${printable(link.problem ?? '')}`) : paint('cyan', shown(link.target))
    const climbs = link.climbs ? paint('yellow', ' (climbs above the folder)') : ''
    yield `  ${paint('dim', where)}  ${(references[index] as string).padEnd(referenceWidth)}  -> ${target}${climbs}\n`
  }
}
