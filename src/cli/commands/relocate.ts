import type { Command } from 'commander'
import type { ChangeOptions } from '../../site/move/commands.js'
import { changeOptions, reportChanges } from '../changes.js'
import { examples } from '../options.js'

export function addRelocate(program: Command): void {
  changeOptions(program.command('relocate'))
    .description('prepare a folder to be served at another URL')
    .argument('<dir>', "the site's folder")
    .requiredOption('--to <url>', 'where it will be served')
    .addHelpText(
      'after',
      examples('basepoint relocate public --site-url https://example.com/docs/ --to https://docs.example.com/'),
    )
    .action(async (dir: string, given: ChangeOptions & { to: string }) => {
      const { relocate } = await import('../../site/move/commands.js')
      const { withConfig } = await import('../../site/config.js')
      await reportChanges(await relocate(dir, withConfig(dir, given)), given.dryRun)
    })
}
