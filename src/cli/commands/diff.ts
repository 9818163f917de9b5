import type { Command } from 'commander'
import { count, painter } from '../formats/style.js'
import { examples, formatOption } from '../options.js'
import { EXIT, note, raiseExit, wantsColour, writeAll } from '../terminal.js'

export function addDiff(program: Command): void {
  program
    .command('diff')
    .description('name each change between two manifests')
    .argument('<old>', 'the earlier manifest')
    .argument('<new>', 'the later one')
    .option('--map <file>', 'allow for these moves, as for mv; pass if every link was preserved')
    .option('--allow-rewrites', 'the same with no moves, as after rewrite or relocate')
    .addOption(formatOption(['text', 'jsonl']))
    .addHelpText('after', examples('basepoint diff before.jsonl after.jsonl --map moves.csv'))
    .action(
      async (old: string, current: string, options: { map?: string; allowRewrites?: boolean; format: string }) => {
        const { diff } = await import('../../manifest/diff.js')
        const { changeLines } = await import('../formats/changes.js')
        const map = options.map ?? (options.allowRewrites ? [] : undefined)
        const { changes, passed } = await diff(old, current, { map })
        await writeAll(changeLines(changes, options.format, painter(wantsColour())))
        const verdict = passed ? '; every link was preserved' : '; not every link was preserved'
        note(count(changes.length, 'change') + (map === undefined ? '' : verdict))
        if (!passed) raiseExit(EXIT.findings)
      },
    )
}
