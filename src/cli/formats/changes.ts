import type { Change } from '../../manifest/changes.js'
import type { LinkRecord } from '../../manifest/records.js'
import { toJson } from '../../site/json-lines.js'
import { count, type Paint, place, shown } from './style.js'

const describe = ({ reference, target }: LinkRecord): string =>
  `${shown(reference) || '""'} -> ${target === null ? 'nothing' : shown(target)}`

function asText(change: Change, paint: Paint): string {
  const say = (link: LinkRecord | undefined, what: string, was?: string, now?: string): string =>
    `${paint('bold', place({ ...change, line: link?.line, column: link?.column }))}: ${what}\n` +
    (was === undefined ? '' : `  ${paint('red', `was ${was}`)}\n`) +
    (now === undefined ? '' : `  ${paint('green', `now ${now}`)}\n`)
  switch (change.change) {
    case 'base-changed':
      return say(
        undefined,
        `same reference, different base: ${count(change.redirected, 'link')} redirected`,
        shown(change.oldBase),
        shown(change.newBase),
      )
    case 'link-added':
      return say(change.new, 'link added', undefined, describe(change.new))
    case 'link-removed':
      return say(undefined, `link removed from line ${Number(change.old.line)}`, describe(change.old))
    case 'reference-changed':
      return say(change.new, 'reference changed', describe(change.old), describe(change.new))
    case 'target-changed':
      return say(
        change.new,
        'the same reference no longer reaches the same resource',
        describe(change.old),
        describe(change.new),
      )
    case 'document-unread':
      return say(undefined, 'document not read in full, so its links cannot be compared')
    default:
      return say(undefined, change.change.replace('-', ' '))
  }
}

export function* changeLines(changes: readonly Change[], format: string, paint: Paint): Generator<string> {
  for (const change of changes) yield format === 'jsonl' ? `${toJson(change)}\n` : asText(change, paint)
}
