import { type Command, InvalidArgumentError, Option } from 'commander'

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

export function siteUrlOption(): Option {
  return new Option('--site-url <url>', 'where the folder is served (default: https://site.invalid/)')
}

export function includeOption(): Option {
  return repeatable('--include <pattern>', 'read only files that match this .gitignore-style pattern')
}

export function excludeOption(): Option {
  return repeatable('--exclude <pattern>', 'do not read files or folders that match')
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
