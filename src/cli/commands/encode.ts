import { type Command, Option } from 'commander'
import type { Component } from '../../uri/encode.js'
import { examples } from '../options.js'
import { convertEach } from '../strings.js'

const COMPONENTS: readonly Component[] = [
  'userinfo',
  'host',
  'path',
  'segment',
  'param',
  'query',
  'queryValue',
  'fragment',
]

interface Options {
  component: Component
  charset: 'rfc3986' | 'rfc1738'
  repair?: boolean
}

export function addEncode(program: Command): void {
  program
    .command('encode')
    .description('percent-encode each text for one component of a URI')
    .argument('[text...]', 'default: each line of standard input')
    .addOption(new Option('--component <name>', 'where the text will stand').choices(COMPONENTS).default('path'))
    .addOption(
      new Option('--charset <rfc>', 'whose characters are safe').choices(['rfc3986', 'rfc1738']).default('rfc3986'),
    )
    .addOption(
      new Option('--repair', 'make a whole typed reference valid, keeping its escapes').conflicts([
        'component',
        'charset',
      ]),
    )
    .addHelpText('after', examples("basepoint encode 'fish & chips' --component queryValue"))
    .action(async (inputs: string[], options: Options, command) => {
      const { encode, repair } = await import('../../index.js')
      const convert = options.repair ? repair : (text: string): string => encode(text, options.component, options)
      await convertEach(inputs, command, { convert, keepsSpace: true })
    })
}
