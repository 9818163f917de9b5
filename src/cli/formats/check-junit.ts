import { escapeUTF8 } from 'entities/escape'
import type { Problem } from '../../documents/link.js'
import { type Group, groupFindings, Wording } from './check-groups.js'
import type { Report } from './check-report.js'
import { count, printable, shown } from './style.js'

interface TestCase {
  readonly name: string
  readonly code: string
  readonly outcome: 'failure' | 'error' | 'pass'
  readonly message: string
  readonly details: readonly string[]
}

/** For printable text, which has no controls. XML 1.0 §2.2 also bars these two, even as character references. */
const xml = (text: string): string => escapeUTF8(text).replace(/[\ufffe\uffff]/g, '\ufffd')

function caseOfGroup(group: Group, wording: Wording, strict: boolean): TestCase {
  const details = group.findings.map((finding) => {
    const reference = finding.code === 'orphan' ? '' : ` ${shown(finding.reference)}`
    const base = wording.base(finding)
    return `at ${wording.place(finding)}${reference}${base === undefined ? '' : `, base: ${base}`}`
  })
  const message = group.problem + (group.suggestion === undefined ? '' : `; did you mean ${group.suggestion}`)
  const outcome = group.severity === 'error' || strict ? 'failure' : 'pass'
  return { name: group.subject, code: group.code, outcome, message, details }
}

function caseOfProblem(problem: Problem, wording: Wording): TestCase {
  const outcome = problem.severity === 'error' ? 'error' : 'pass'
  return { name: wording.place(problem), code: problem.code, outcome, message: printable(problem.message), details: [] }
}

function element({ name, code, outcome, message, details }: TestCase): string {
  const text = xml([message, ...details].join('\n'))
  const body =
    outcome === 'pass'
      ? `<system-out>${text}</system-out>`
      : `<${outcome} type="${code}" message="${xml(message)}">${text}</${outcome}>`
  return `    <testcase classname="basepoint.${code}" name="${xml(name)}">\n      ${body}\n    </testcase>\n`
}

/** One test for each target at fault, and for each document that could not be read. */
export const report: Report = function* (result, { strict }) {
  const wording = new Wording(result)
  const cases = [
    ...result.problems.map((problem) => caseOfProblem(problem, wording)),
    ...groupFindings(result.findings, wording).map((group) => caseOfGroup(group, wording, strict)),
  ]
  // Many CI servers take a suite with no test for a failure.
  if (cases.length === 0) {
    const message = `${count(result.links, 'link')} in ${count(result.documents, 'document')}`
    cases.push({ name: 'no broken links', code: 'check', outcome: 'pass', message, details: [] })
  }
  const total = (outcome: TestCase['outcome']): number => cases.filter((test) => test.outcome === outcome).length
  const totals = `tests="${cases.length}" failures="${total('failure')}" errors="${total('error')}"`
  yield `<?xml version="1.0" encoding="UTF-8"?>\n<testsuites ${totals}>\n  <testsuite name="basepoint check" ${totals}>\n`
  for (const test of cases) yield element(test)
  yield '  </testsuite>\n</testsuites>\n'
}
