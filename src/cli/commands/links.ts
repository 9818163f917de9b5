import { type Command, Option } from 'commander'
import type { InputFormat } from '../../site/file-type.js'
import type { InputOptions } from '../../site/inputs.js'
import type { PoolOptions } from '../../site/pool.js'
import { count } from '../formats/style.js'
import type { LinksTaskOptions } from '../links-task.js'
import { examples, formatOption, siteOptions, threadsOption } from '../options.js'
import { EXIT, note, raiseExit, reportProblems, wantsColour, withProgress, write } from '../terminal.js'

const INPUT_FORMATS: readonly InputFormat[] = [
  'html',
  'css',
  'markdown',
  'mdx',
  'xml',
  'sitemap',
  'headers',
  'mhtml',
  'warc',
]

interface Options extends InputOptions, PoolOptions {
  format: LinksTaskOptions['format']
  filesFrom?: string
  internal?: boolean
  external?: boolean
}

export function addLinks(program: Command): void {
  siteOptions(program.command('links'))
    .description('list every reference with its base, why that base, and its target')
    .argument('[path...]', 'files and folders; - or nothing for standard input')
    .addOption(formatOption(['text', 'jsonl', 'csv']))
    .addOption(new Option('--internal', 'only links that land under the site URL').conflicts('external'))
    .option('--external', 'only links that do not')
    .option('--files-from <file>', 'read the paths from a file, one a line, and print JSON Lines; - for standard input')
    .option('--root <dir>', 'the folder that the site URL serves, if the paths are only parts of it')
    .option('--url <url>', 'the URL of a single file, or of standard input')
    .addOption(
      new Option('--input-format <format>', 'the format of named files and standard input').choices(INPUT_FORMATS),
    )
    .addOption(threadsOption())
    .addHelpText('after', examples('basepoint links site --site-url https://example.com/docs/'))
    .action(run)
}

async function run(paths: string[], given: Options, command: Command): Promise<void> {
  if (paths.length > 0 && given.filesFrom !== undefined) command.error('error: give paths or --files-from, not both')
  if (paths.length === 0 && given.filesFrom === undefined && process.stdin.isTTY) command.help({ error: true })
  const { findJobs, pathsFrom } = await import('../../site/inputs.js')
  const { withConfig } = await import('../../site/config.js')
  const { runTask } = await import('../../site/pool.js')
  const { linksTask } = await import('../links-task.js')
  const options = withConfig(paths[0] ?? '.', given)
  const { filesFrom, siteUrl } = options
  // A shard's lines must each stand alone, which those of the text format do not.
  const format =
    filesFrom !== undefined && command.getOptionValueSource('format') === 'default' ? 'jsonl' : options.format
  const only = options.internal ? 'internal' : options.external ? 'external' : undefined
  const named = paths.length > 0 ? paths : '-'
  const jobs = findJobs(filesFrom === undefined ? named : pathsFrom(filesFrom), options)
  const printing: LinksTaskOptions = { format, only, siteUrl, colour: wantsColour(), terminal: process.stdout.isTTY }
  const total = { documents: 0, links: 0, unresolved: 0 }
  const summary = (): string => `${count(total.links, 'link')} in ${count(total.documents, 'document')}`

  if (format === 'csv') await write((await import('../formats/links-csv.js')).CSV_HEADER)
  await withProgress(async (report) => {
    for await (const batch of runTask(linksTask, printing, jobs, options)) {
      for (const chunk of batch.chunks) await write(chunk)
      reportProblems(batch.problems)
      total.documents += batch.documents
      total.links += batch.links
      total.unresolved += batch.unresolved
      report(summary())
    }
  })
  if (total.unresolved > 0) raiseExit(EXIT.findings)
  note(total.unresolved > 0 ? `${summary()}; ${total.unresolved} could not be resolved` : summary())
}
