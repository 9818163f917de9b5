import type { Explanation } from '../../uri/explanation.js'
import { maskPassword } from '../../uri/password.js'
import { type Paint, printable, shown } from './style.js'
import { table } from './table.js'

/** A resolution for people: its steps, then where each component of the target came from. */
export function explanationAsText({ reference, base, target, steps, components }: Explanation, paint: Paint): string {
  const heading = table([
    ['reference', shown(reference) || '""'],
    ['base', shown(base)],
    ['target', paint('bold', shown(target))],
  ])
  const numbered = steps.map(
    ({ description, section }, index) => `${index + 1}. ${printable(description)} ${paint('dim', `(${section})`)}`,
  )
  const rows = components
    .filter(({ source }) => source !== 'absent')
    .map(({ name, source, value }) => {
      const safe = name === 'authority' && value !== null ? maskPassword(`//${value}`).slice(2) : (value ?? '')
      return [name, source, paint('cyan', printable(safe))]
    })
  return [heading, numbered.join('\n'), table(rows)].join('\n\n')
}

/** What each dialect makes of one reference, or why it refuses it. */
export type Comparison = Record<string, { target: string | null; problem?: string }>

/** The dialects side by side. A star marks those that differ from RFC 3986. */
export function comparisonAsText(reference: string, comparison: Comparison, paint: Paint): string {
  const rows = Object.entries(comparison).map(([dialect, { target, problem = '' }]) => [
    dialect,
    target === comparison.rfc3986?.target ? ' ' : '*',
    target === null ? paint('red', `error: ${printable(problem)}`) : shown(target),
  ])
  return `${paint('bold', shown(reference) || '""')}\n${table(rows, '  ')}`
}
