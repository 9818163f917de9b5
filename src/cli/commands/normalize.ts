import type { Command } from 'commander'
import type { NormalizeOptions } from '../../uri/normalize.js'
import { CURRENT_DIALECTS, type CurrentDialect, loadCurrent } from '../dialects.js'
import { dialectOption, examples } from '../options.js'
import { convertEach } from '../strings.js'

export function addNormalize(program: Command): void {
  program
    .command('normalize')
    .description('put each URI in its normal form')
    .argument('[uri...]', 'default: each line of standard input')
    .addOption(dialectOption(CURRENT_DIALECTS))
    .option('--drop-fragment', 'remove the fragment (lossy)')
    .option('--drop-credentials', 'remove the user name and password (lossy)')
    .option('--sort-query', 'sort the query by name (lossy)')
    .addHelpText('after', examples('basepoint normalize HTTP://Example.com:80/a/../%7eb'))
    .action(async (inputs: string[], options: NormalizeOptions & { dialect: CurrentDialect }, command) => {
      const { normalize } = await loadCurrent(options.dialect)
      await convertEach(inputs, command, { convert: (uri) => normalize(uri, options) })
    })
}
