import type { Problem } from '../../documents/link.js'
import { Wording } from './check-groups.js'
import type { Report } from './check-report.js'
import { printable } from './style.js'

/** What the runner unescapes in a workflow command's message, and in its properties. */
const IN_MESSAGE = /[%\r\n]/g
const IN_PROPERTY = /[%\r\n:,]/g

function escaped(text: string, special: RegExp): string {
  return printable(text.replace(special, encodeURIComponent))
}

function annotation(about: Omit<Problem, 'message'>, lines: readonly string[], wording: Wording): string {
  const { severity, document, part, line, column, code } = about
  // A position in an archive's member is no position in the file.
  const position = part === undefined && line !== undefined ? `,line=${line},col=${column}` : ''
  const message = part === undefined ? lines : [...lines, `at ${wording.place(about)}`]
  const properties = `file=${escaped(wording.file(document), IN_PROPERTY)}${position},title=basepoint ${code}`
  return `::${severity} ${properties}::${escaped(message.join('\n'), IN_MESSAGE)}\n`
}

/** Workflow commands, which GitHub Actions shows as annotations. */
export const report: Report = function* (result) {
  const wording = new Wording(result)
  for (const problem of result.problems) yield annotation(problem, [printable(problem.message)], wording)
  for (const finding of result.findings) {
    const { subject, problem, suggestion } = wording.describe(finding)
    const base = wording.base(finding)
    const lines = [`${subject}: ${problem}`]
    if (base !== undefined) lines.push(`base: ${base}`)
    if (suggestion !== undefined) lines.push(`did you mean ${suggestion}`)
    yield annotation(finding, lines, wording)
  }
}
