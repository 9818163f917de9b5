import { type Command, Option } from 'commander'
import type { RelativizeOptions } from '../../uri/reference.js'
import { CURRENT_DIALECTS, type CurrentDialect, loadCurrent } from '../dialects.js'
import { dialectOption, examples } from '../options.js'
import { convertEach } from '../strings.js'

const FORMS = ['shortest', 'path-relative', 'root-relative', 'scheme-relative']

export function addRelativize(program: Command): void {
  program
    .command('relativize')
    .description('give the shortest reference that resolves to each target')
    .argument('[target...]', 'default: each line of standard input')
    .requiredOption('--base <uri>', 'an absolute URI')
    .addOption(new Option('--form <form>', 'the kind of reference').choices(FORMS).default(FORMS[0]))
    .addOption(dialectOption(CURRENT_DIALECTS))
    .addHelpText('after', examples('basepoint relativize http://a/b/img/x.png --base http://a/b/c/d'))
    .action(
      async (inputs: string[], options: RelativizeOptions & { base: string; dialect: CurrentDialect }, command) => {
        const { relativize, resolver } = await loadCurrent(options.dialect)
        // A bad base is the command's fault, and is said once.
        resolver(options.base)
        await convertEach(inputs, command, { convert: (target) => relativize(target, options.base, options) })
      },
    )
}
