import type { Command } from 'commander'
import { CURRENT_DIALECTS, type CurrentDialect, loadCurrent } from '../dialects.js'
import { painter } from '../formats/style.js'
import { dialectOption, examples, jsonOptions } from '../options.js'
import { convertEach, refusalAsJson } from '../strings.js'
import { wantsColour } from '../terminal.js'

export function addParse(program: Command): void {
  jsonOptions(program.command('parse'))
    .description('show the components of each reference')
    .argument('[reference...]', 'default: each line of standard input')
    .addOption(dialectOption(CURRENT_DIALECTS))
    .addHelpText('after', examples("basepoint parse 'https://example.com:8443/a;v=1?x=1#top'"))
    .action(run)
}

async function run(
  inputs: string[],
  options: { dialect: CurrentDialect; format: string },
  command: Command,
): Promise<void> {
  const { parse } = await loadCurrent(options.dialect)
  if (options.format === 'text') {
    const { componentPicture } = await import('../formats/components.js')
    const paint = painter(wantsColour())
    return convertEach(inputs, command, { convert: (input) => componentPicture(String(parse(input)), paint) })
  }
  const { componentsAsJson } = await import('../formats/components.js')
  const convert = (input: string): string => componentsAsJson(parse(input))
  return convertEach(inputs, command, { convert, refused: refusalAsJson })
}
