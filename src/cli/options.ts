import { type Command, InvalidArgumentError, Option } from 'commander'
import { DIALECTS } from './dialects.js'

/** Gathers an option that may be given more than once. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, all: string[] = []) => [...all, value])
}

export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'output format').choices(formats).default(formats[0])
}

/** `--json` is short for `--format json`, which prints one value a line and so is also JSON Lines. */
export function jsonOptions(command: Command): Command {
  return command
    .addOption(formatOption(['text', 'json', 'jsonl']))
    .addOption(new Option('--json', 'one JSON value a line').implies({ format: 'json' }))
}

export function dialectOption(dialects: readonly string[], preset = dialects[0]): Option {
  return new Option('--dialect <name>', 'whose rules to follow').choices(dialects).default(preset)
}

/** How a folder is read. None has a default here, so that the config file can give one. */
export function siteOptions(command: Command): Command {
  return command
    .option('--site-url <url>', 'where the folder is served (default: https://site.invalid/)')
    .addOption(new Option('--dialect <name>', 'whose rules to follow (default: whatwg)').choices(DIALECTS))
    .addOption(repeatable('--include <pattern>', 'read only files that match this .gitignore-style pattern'))
    .addOption(repeatable('--exclude <pattern>', 'do not read files or folders that match'))
    .option('--gitignore', 'do not read what .gitignore files name')
    .option('--config <file>', 'the settings to use (default: the nearest basepoint.config.json)')
    .option('--no-config', 'use no config file')
}

/** How the site's server finds files. */
export function hostOptions(command: Command): Command {
  const list = (value: string): string[] =>
    value
      .split(',')
      .map((item) => item.trim())
      .filter(Boolean)
  const slugs = new Option('--slugs <generator>', 'whose heading ids and page names Markdown has (default: github)')
  return command
    .option('--index-files <names>', 'what is served for a folder, comma-separated (default: index.html)', list)
    .option('--extensions <list>', 'what the server adds to a clean URL, such as .html', list)
    .addOption(slugs.choices(['github', 'mdbook', 'mkdocs', 'vitepress']))
}

export function threadsOption(): Option {
  return new Option('--threads <count>', 'threads for a large job (default: one for each core)').argParser((value) => {
    if (!/^[1-9]\d{0,2}$/.test(value)) throw new InvalidArgumentError('Give a whole number from 1 to 999.')
    return Number(value)
  })
}

export function examples(...commands: string[]): string {
  return `\nExample${commands.length > 1 ? 's' : ''}:\n${commands.map((command) => `  ${command}`).join('\n')}`
}
