import type { Command } from 'commander'
import type { CheckOptions, CheckResult } from '../../site/check/finding.js'
import type { Report } from '../formats/check-report.js'
import { count, painter } from '../formats/style.js'
import { examples, formatOption, hostOptions, repeatable, siteOptions, threadsOption } from '../options.js'
import { EXIT, note, raiseExit, reportProblems, wantsColour, withProgress, writeAll } from '../terminal.js'

const REPORTS: Readonly<Record<string, () => Promise<{ report: Report }>>> = {
  text: () => import('../formats/check-text.js'),
  jsonl: () => import('../formats/check-jsonl.js'),
  github: () => import('../formats/check-github.js'),
  junit: () => import('../formats/check-junit.js'),
  html: () => import('../formats/check-html.js'),
}

export function addCheck(program: Command): void {
  hostOptions(siteOptions(program.command('check')))
    .description('find broken links and fragments, offline')
    .argument('[dir]', 'the folder to check, or one file', '.')
    .addOption(formatOption(Object.keys(REPORTS)))
    .option('--root <dir>', 'the folder that the site URL serves, if dir is only a part of it')
    .addOption(repeatable('--ignore-target <pattern>', 'do not check links to this URL or path; * stands for anything'))
    .option('--fragments', 'check fragments (the default)')
    .option('--no-fragments', 'do not check fragments')
    .option('--portable', 'warn of links that would break if the folder moved')
    .option('--orphans', 'warn of files that nothing links to')
    .option('--strict', 'fail on warnings too')
    .option('--baseline <file>', 'leave out the findings that this file has')
    .option('--update-baseline', "write the baseline from this run's findings")
    .addOption(threadsOption())
    .addHelpText(
      'after',
      examples('basepoint check public --site-url https://example.com/docs/', 'basepoint check src --slugs mdbook'),
    )
    .action(run)
}

function summary({ links, documents, findings, external, ignored, baselined }: CheckResult): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length
  const notes = [
    `${count(external, 'external link')} not checked`,
    ...(ignored > 0 ? [`${count(ignored, 'link')} ignored`] : []),
    ...(baselined > 0 ? [`${count(baselined, 'finding')} in the baseline`] : []),
  ]
  const found = `${count(errors, 'error')}, ${count(findings.length - errors, 'warning')}`
  return `${found}; ${count(links, 'link')} in ${count(documents, 'document')}; ${notes.join(', ')}`
}

async function run(dir: string, given: CheckOptions & { format: string }): Promise<void> {
  const [{ check }, { withConfig }, { report }] = await Promise.all([
    import('../../site/check/check.js'),
    import('../../site/config.js'),
    (REPORTS[given.format] as (typeof REPORTS)[string])(),
  ])
  const options = withConfig(dir, given)
  const result = await withProgress((show) =>
    check(dir, {
      ...options,
      graph: given.format === 'html',
      onProgress: (done, total) => show(`${done} of ${count(total, 'document')}`),
    }),
  )
  // The status is settled first, since a reader such as `head` may end the run before the report does.
  if (!result.passed) raiseExit(EXIT.findings)
  if (result.problems.some(({ severity }) => severity === 'error')) raiseExit(EXIT.failed)
  await writeAll(report(result, { strict: options.strict ?? false, paint: painter(wantsColour()) }))
  reportProblems(result.problems)
  note(summary(result))
}
