import { type Command, Option } from 'commander'
import type { Dialect } from '../../documents/dialects.js'
import { UriError } from '../../syntax/error.js'
import { DIALECTS, loadDialect } from '../dialects.js'
import type { Comparison } from '../formats/explanation.js'
import { painter } from '../formats/style.js'
import { dialectOption, examples, jsonOptions } from '../options.js'
import { convertEach, refusalAsJson, type StringJob } from '../strings.js'
import { wantsColour } from '../terminal.js'

interface Options {
  base: string
  dialect: Dialect
  format: string
  explain?: boolean
  compare?: boolean
}

export function addResolve(program: Command): void {
  jsonOptions(program.command('resolve'))
    .description('resolve each reference against a base')
    .argument('[reference...]', 'default: each line of standard input')
    .requiredOption('--base <uri>', 'an absolute URI')
    .addOption(dialectOption(DIALECTS, 'rfc3986'))
    .option('--explain', 'show each step, and where each component came from')
    .addOption(new Option('--compare', 'show the five dialects side by side').conflicts('explain'))
    .addHelpText('after', examples('basepoint resolve ../g --base http://a/b/c/d --explain'))
    .action(async (inputs: string[], options: Options, command: Command) => {
      const job = await (options.compare ? comparing(options) : resolving(options))
      await convertEach(inputs, command, { ...job, refused: options.format === 'text' ? undefined : refusalAsJson })
    })
}

async function resolving({ base, dialect, format, explain }: Options): Promise<StringJob> {
  const rules = await loadDialect(dialect)
  // A bad base is the command's fault, and is said once.
  rules.resolve('#', base)
  const hint = async (reference: string): Promise<string | undefined> => {
    const { tryParse } = await import('../../whatwg/index.js')
    return tryParse(reference, base) && '--dialect whatwg resolves it as a browser would'
  }
  if (format !== 'text') {
    const { toJson } = await import('../../site/json-lines.js')
    const brief = (reference: string): object => ({ reference, base, target: rules.resolve(reference, base) })
    return { convert: (reference) => toJson(explain ? rules.explain(reference, base) : brief(reference)), hint }
  }
  if (!explain) return { convert: (reference) => rules.resolve(reference, base), hint }
  const { explanationAsText } = await import('../formats/explanation.js')
  const paint = painter(wantsColour())
  return { convert: (reference) => explanationAsText(rules.explain(reference, base), paint), hint }
}

async function comparing({ base, format }: Options): Promise<StringJob> {
  const dialects = await Promise.all(DIALECTS.map(async (name) => [name, await loadDialect(name)] as const))
  const { comparisonAsText } = await import('../formats/explanation.js')
  const { toJson } = await import('../../site/json-lines.js')
  const paint = painter(wantsColour())
  return {
    convert(reference) {
      const comparison: Comparison = {}
      let refusal: UriError | undefined
      for (const [name, { resolve }] of dialects) {
        try {
          comparison[name] = { target: resolve(reference, base) }
        } catch (error) {
          if (!(error instanceof UriError)) throw error
          comparison[name] = { target: null, problem: error.message }
          refusal ??= error
        }
      }
      if (Object.values(comparison).every(({ target }) => target === null)) throw refusal
      return format === 'text'
        ? comparisonAsText(reference, comparison, paint)
        : toJson({ reference, base, ...comparison })
    },
  }
}
