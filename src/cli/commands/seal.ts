import type { Command } from 'commander'
import type { SealOptions } from '../../manifest/seal.js'
import { count } from '../formats/style.js'
import { examples, hostOptions, siteOptions, threadsOption } from '../options.js'
import { note, reportProblems, withProgress } from '../terminal.js'

export function addSeal(program: Command): void {
  hostOptions(siteOptions(program.command('seal')))
    .description('record and sign where every link points, and why')
    .argument('<dir>', "the site's folder, or one file such as a WARC")
    .requiredOption('--out <manifest>', 'where to write the manifest; the signature gets .sig added')
    .option('--key <file>', 'the private key, in PEM (default: the text of $BASEPOINT_KEY, else unsigned)')
    .addOption(threadsOption())
    .addHelpText(
      'after',
      examples('basepoint seal public --key site.key --out links.jsonl --site-url https://example.com/'),
    )
    .action(run)
}

async function run(dir: string, given: SealOptions): Promise<void> {
  const { seal } = await import('../../manifest/seal.js')
  const { withConfig } = await import('../../site/config.js')
  const { BASEPOINT_KEY } = process.env
  // As bytes it is never taken for a path. An empty secret is an error, not a reason to go unsigned.
  const key = given.key ?? (BASEPOINT_KEY === undefined ? undefined : Buffer.from(BASEPOINT_KEY))
  const { documents, links, signed, problems } = await withProgress((show) =>
    seal(dir, {
      ...withConfig(dir, given),
      key,
      onProgress: (done, total) => show(`${done} of ${count(total, 'document')}`),
    }),
  )
  reportProblems(problems)
  note(
    `sealed ${count(links, 'link')} in ${count(documents, 'document')}; ${signed ? 'signed' : 'unsigned, as no key was given'}`,
  )
}
