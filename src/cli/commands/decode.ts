import type { Command } from 'commander'
import { printable } from '../formats/style.js'
import { examples } from '../options.js'
import { convertEach } from '../strings.js'

export function addDecode(program: Command): void {
  program
    .command('decode')
    .description('undo the percent-encoding of each text, once')
    .argument('[text...]', 'default: each line of standard input')
    .addHelpText('after', examples('basepoint decode caf%C3%A9'))
    .action(async (inputs: string[], _options, command) => {
      const { decode } = await import('../../index.js')
      // Decoding can make control characters: a terminal must not obey them, and a line must stay one line.
      const oneLine = (text: string): string => (inputs.length === 1 ? text : text.replace(/[\r\n]/g, printable))
      const safe = process.stdout.isTTY ? printable : oneLine
      await convertEach(inputs, command, { convert: (text) => safe(decode(text)), keepsSpace: true })
    })
}
