import type { Command } from 'commander'
import { printable } from '../formats/style.js'
import { examples } from '../options.js'
import { note } from '../terminal.js'

export function addKeygen(program: Command): void {
  program
    .command('keygen')
    .description('make an Ed25519 key pair for seal and verify')
    .requiredOption('--out <key>', 'where to write the private key; the public one gets .pub added')
    .addHelpText('after', examples('basepoint keygen --out site.key'))
    .action(async ({ out }: { out: string }) => {
      const { keygen } = await import('../../manifest/keys.js')
      keygen(out)
      note(printable(`wrote ${out}, which is secret, and ${out}.pub, which is to share`))
    })
}
