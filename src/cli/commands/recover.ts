import type { Command } from 'commander'
import { examples } from '../options.js'
import { note } from '../terminal.js'

const OUTCOMES = {
  nothing: 'there is nothing to recover',
  'rolled-back': 'the interrupted change was undone',
  completed: 'the interrupted change was completed',
}

export function addRecover(program: Command): void {
  program
    .command('recover')
    .description('put a site right after mv, rewrite or relocate was interrupted')
    .argument('[dir]', "the site's folder, or one inside it")
    .option('--root <dir>', 'the same')
    .addHelpText('after', examples('basepoint recover public'))
    .action(async (dir: string | undefined, options: { root?: string }) => {
      const { recover } = await import('../../site/change/recover.js')
      const { recoveryDue } = await import('../../site/change/state.js')
      const { defaultRoot } = await import('../../site/config.js')
      const { assertFolder } = await import('../../site/move/commands.js')
      const named = dir ?? options.root
      const due = recoveryDue(named ?? '.')
      // The interrupted change may have moved the folder that was named.
      if (due === undefined && named !== undefined) assertFolder(named)
      note(OUTCOMES[await recover(due ?? named ?? defaultRoot())])
    })
}
