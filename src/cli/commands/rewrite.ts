import { type Command, Option } from 'commander'
import type { ChangeOptions } from '../../site/move/commands.js'
import type { Style } from '../../site/move/spelling.js'
import { changeOptions, reportChanges } from '../changes.js'
import { examples } from '../options.js'

export function addRewrite(program: Command): void {
  changeOptions(program.command('rewrite'))
    .description("write a site's own links in one style")
    .argument('<dir>', "the site's folder")
    .addOption(
      new Option('--style <style>', 'the kind of reference')
        .choices(['relative', 'root', 'absolute'])
        .makeOptionMandatory(),
    )
    .addHelpText('after', examples('basepoint rewrite public --style relative --site-url https://example.com/'))
    .action(async (dir: string, given: ChangeOptions & { style: Style }) => {
      const { rewrite } = await import('../../site/move/commands.js')
      const { withConfig } = await import('../../site/config.js')
      await reportChanges(await rewrite(dir, withConfig(dir, given)), given.dryRun)
    })
}
