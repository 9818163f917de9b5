import type { Finding, SourceLine } from '../../site/check/finding.js'
import { type Group, groupFindings, Wording } from './check-groups.js'
import type { Report } from './check-report.js'
import { count, type Paint, printable } from './style.js'

/** A group longer than `MAX_PLACES` is cut to `FIRST_PLACES`, so that "and 1 more" never stands for a place. */
const MAX_PLACES = 5
const FIRST_PLACES = 3
/** Characters kept on each side of a reference: a line that wraps parts from its carets. */
const BEFORE = /^.{2,}(.{28})$/u
const AFTER = /^(.{14}).{2,}$/u
const COLOURS = { error: 'red', warning: 'yellow' } as const

const WIDE = /[\p{sc=Han}\u3000-\u30ff\uac00-\ud7a3\uff01-\uff60\p{Emoji_Presentation}]/gu

/** Near enough the columns that a terminal gives to text. */
function width(text: string): number {
  return [...text.replace(/[\p{Mn}\p{Cf}]/gu, '').replace(WIDE, '  ')].length
}

function marked(source: SourceLine, colour: 'red' | 'yellow', paint: Paint): string {
  const before = printable(source.before).replace(BEFORE, '…$1')
  const reference = printable(source.reference)
  const after = printable(source.after).replace(AFTER, '$1…')
  const bar = `    ${paint('dim', '|')} `
  const carets = ' '.repeat(width(before)) + paint(colour, '^'.repeat(width(reference) || 1))
  return `${bar}${before}${paint(colour, reference)}${after}\n${bar}${carets}\n`
}

function remainder(findings: readonly Finding[]): string {
  const documents = new Set(findings.map(({ document }) => document)).size
  const rest = `${count(findings.length, 'more link')} in ${count(documents, 'document')}`
  return `… and ${rest}; --format html or jsonl lists them all`
}

function block({ severity, subject, problem, suggestion, findings }: Group, wording: Wording, paint: Paint): string {
  const colour = COLOURS[severity]
  const amount = findings.length > 1 ? paint('dim', ` (${count(findings.length, 'link')})`) : ''
  let text = `${paint('bold', `${paint(colour, `${severity}:`)} ${subject}`)}${amount}\n  ${problem}\n`
  if (suggestion !== undefined) text += `  did you mean ${paint('green', suggestion)}\n`
  const listed = findings.length > MAX_PLACES ? findings.slice(0, FIRST_PLACES) : findings
  for (const finding of listed) {
    if (finding.code === 'orphan') continue
    text += `  at ${paint('cyan', wording.place(finding))}\n${marked(finding.source, colour, paint)}`
    const base = wording.base(finding)
    if (base !== undefined) text += `    ${paint('dim', 'base:')} ${base}\n`
  }
  if (listed !== findings) text += `  ${paint('dim', remainder(findings.slice(FIRST_PLACES)))}\n`
  return `${text}\n`
}

export const report: Report = function* (result, { paint }) {
  const wording = new Wording(result)
  for (const group of groupFindings(result.findings, wording)) yield block(group, wording, paint)
}
