import type { Command } from 'commander'
import type { MoveOptions } from '../../site/move/commands.js'
import { changeOptions, reportChanges } from '../changes.js'
import { examples } from '../options.js'

interface Options extends MoveOptions {
  map?: string
  root?: string
  config?: string | false
}

export function addMv(program: Command): void {
  changeOptions(program.command('mv'))
    .description('move files and folders, and keep every link')
    .usage('[options] FROM... TO | --map FILE')
    .argument('[path...]', 'what to move and where to, as for mv(1)')
    .option('--map <file>', 'a CSV of from,to rows, with paths from the root')
    .option('--root <dir>', "the site's folder (default: the config file's, else the git work tree, else this one)")
    .option('--already-moved', 'only mend the links, after a move made by other means')
    .option('--redirects <file>', 'add rules from the old places to this _redirects file')
    .addHelpText(
      'after',
      examples('basepoint mv docs/setup.md docs/guide/ --dry-run', 'basepoint mv --map moves.csv --root public'),
    )
    .action(run)
}

async function run(paths: string[], given: Options, command: Command): Promise<void> {
  if (given.map === undefined ? paths.length < 2 : paths.length > 0)
    command.error('error: give FROM and TO, or else --map FILE')
  const { move } = await import('../../site/move/commands.js')
  const { defaultRoot, withConfig } = await import('../../site/config.js')
  const root = given.root ?? defaultRoot(given.config)
  const moves =
    given.map === undefined
      ? (await import('../../site/move/moves.js')).movesOfArguments(
          paths.slice(0, -1),
          paths.at(-1) as string,
          given.alreadyMoved,
        )
      : (await import('../../site/move/map-file.js')).readMoveMap(given.map)
  await reportChanges(await move(root, moves, withConfig(root, given)), given.dryRun)
}
