import type { Command } from 'commander'
import type { VerifyOptions } from '../../manifest/verify.js'
import { count, painter, printable } from '../formats/style.js'
import { examples, formatOption, threadsOption } from '../options.js'
import { EXIT, note, raiseExit, reportProblems, wantsColour, writeAll } from '../terminal.js'

export function addVerify(program: Command): void {
  program
    .command('verify')
    .description("check a manifest's signature and records, and compare it with the documents")
    .argument('<manifest>', 'its signature is the same path with .sig added')
    .requiredOption('--key <file>', 'the public key to trust, in PEM')
    .option('--root <dir>', 'also compare the documents as they are now')
    .option('--site-url <url>', 'where they are served now (default: as recorded)')
    .addOption(formatOption(['text', 'jsonl']))
    .addOption(threadsOption())
    .addHelpText('after', examples('basepoint verify links.jsonl --key site.key.pub --root public'))
    .action(run)
}

async function run(manifest: string, options: VerifyOptions & { format: string }): Promise<void> {
  const { verify } = await import('../../manifest/verify.js')
  const { changeLines } = await import('../formats/changes.js')
  const { passed, failures, changes, problems, documents, links } = await verify(manifest, options)
  await writeAll(changeLines(changes, options.format, painter(wantsColour())))
  reportProblems(problems)
  for (const failure of failures) note(`error: ${printable(failure)}`)
  if (passed) note(`verified ${count(links, 'link')} in ${count(documents, 'document')}`)
  else {
    note(
      failures.length > 0
        ? 'verification failed'
        : `verification failed: the signature holds, but there ${changes.length === 1 ? 'is' : 'are'} ${count(changes.length, 'change')}`,
    )
    raiseExit(EXIT.findings)
  }
}
