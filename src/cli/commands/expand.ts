import type { Command } from 'commander'
import type { ExpandOptions } from '../../address/expand.js'
import { painter, shown } from '../formats/style.js'
import { table } from '../formats/table.js'
import { examples, jsonOptions, repeatable } from '../options.js'
import { convertEach } from '../strings.js'
import { EXIT, note, raiseExit, reportProblems, wantsColour } from '../terminal.js'

interface Options extends Pick<ExpandOptions, 'search' | 'proxy'> {
  history?: string
  prefix?: string[]
  suffix?: string[]
  format: string
}

export function addExpand(program: Command): void {
  jsonOptions(program.command('expand'))
    .description('list the URLs that text typed into an address bar may mean, best first')
    .argument('[text...]', 'default: each line of standard input, for which only the best is printed')
    .option('--history <file>', "saved history, a list of URLs, or a browser's bookmarks export")
    .addOption(repeatable('--prefix <text>', 'what to try before a name (default: www.)'))
    .addOption(repeatable('--suffix <text>', 'what to try after a single label (default: .com, .org, .net)'))
    .option('--search <url>', 'also offer this search, with the text in place of %s')
    .option('--proxy', 'never guess at a name')
    .addHelpText('after', examples('basepoint expand naver --suffix .com --suffix .co.kr'))
    .action(run)
}

async function run(
  words: string[],
  { history: file, prefix, suffix, format, ...rest }: Options,
  command: Command,
): Promise<void> {
  const { expand } = await import('../../address/expand.js')
  const { toJson } = await import('../../site/json-lines.js')
  const { history, problems = [] } =
    file === undefined ? {} : (await import('../../site/history-file.js')).readHistory(file)
  reportProblems(problems)
  const options = { ...rest, history, prefixes: prefix, suffixes: suffix }
  const paint = painter(wantsColour())
  const streaming = words.length === 0

  function convert(text: string): string {
    const candidates = expand(text, options)
    if (candidates.length === 0 && text.trim() !== '') {
      note(`no URL for ${shown(text)}`)
      raiseExit(EXIT.findings)
    }
    if (format === 'jsonl' && !streaming) return candidates.map(toJson).join('\n')
    if (format !== 'text') return toJson(candidates)
    return table(
      candidates.slice(0, streaming ? 1 : undefined).map(({ url, reason }) => [shown(url), paint('dim', reason)]),
    )
  }
  await convertEach(streaming ? [] : [words.join(' ')], command, { convert })
}
