import { InvalidArgumentError, Option } from 'commander'
import type { Dialect } from '../documents/dialects.js'

const DIALECTS = ['whatwg', 'rfc3986'] as const satisfies readonly Dialect[]

/** Gathers an option that may be given more than once. */
export function repeatable(flags: string, description: string): Option {
  return new Option(flags, `${description} (repeatable)`).argParser((value, all: string[] = []) => [...all, value])
}

export function formatOption(formats: readonly string[]): Option {
  return new Option('--format <format>', 'output format').choices(formats).default(formats[0])
}

export function dialectOption(): Option {
  return new Option('--dialect <name>', 'the rules by which references resolve').choices(DIALECTS)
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
