import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { DIALECTS } from '../documents/dialects.js'
import type { CheckOptions } from './check/finding.js'
import { SiteError } from './failure.js'
import { nearestWith, readJson } from './files.js'
import { GENERATORS } from './generators.js'
import { isInside } from './inputs.js'

const CONFIG_FILE = 'basepoint.config.json'

type Rule = readonly [expected: string, test: (value: unknown) => boolean]
const TEXT: Rule = ['a string', (value) => typeof value === 'string']
const FLAG: Rule = ['true or false', (value) => typeof value === 'boolean']
const LIST: Rule = ['a list of strings', (value) => Array.isArray(value) && value.every(TEXT[1])]
const keyOf = (table: object): Rule => [
  `one of ${Object.keys(table).join(', ')}`,
  (value) => typeof value === 'string' && Object.hasOwn(table, value),
]

const RULES = {
  root: TEXT,
  siteUrl: TEXT,
  dialect: keyOf(DIALECTS),
  include: LIST,
  exclude: LIST,
  gitignore: FLAG,
  indexFiles: LIST,
  extensions: LIST,
  slugs: keyOf(GENERATORS),
  fragments: FLAG,
  ignoreTarget: LIST,
  portable: FLAG,
  orphans: FLAG,
  strict: FLAG,
  baseline: TEXT,
} as const satisfies { [Key in keyof CheckOptions]?: Rule }

/** The settings that all site commands share. Its paths are absolute. */
export type Config = Pick<CheckOptions, keyof typeof RULES>

/** Reads a config file. Paths in it start at its own folder. */
export function readConfig(path: string): Config {
  const { $schema: _, ...settings } = readJson(path)
  for (const [key, value] of Object.entries(settings)) {
    const rule = Object.hasOwn(RULES, key) ? RULES[key as keyof Config] : undefined
    if (rule?.[1](value)) continue
    const cause = rule ? `must be ${rule[0]}` : `is not a setting; the settings are ${Object.keys(RULES).join(', ')}`
    throw new SiteError('invalid-config', `${path}: ${JSON.stringify(key)} ${cause}`)
  }
  const config = settings as Config
  for (const key of ['root', 'baseline'] as const)
    if (config[key] !== undefined) config[key] = resolve(dirname(path), config[key])
  return config
}

/** The config file that governs a path: the nearest from there up, else the current folder's. */
export function findConfig(path: string): string | undefined {
  const folder = nearestWith(CONFIG_FILE, path) ?? (existsSync(CONFIG_FILE) ? '.' : undefined)
  return folder === undefined ? undefined : join(folder, CONFIG_FILE)
}

/**
 * Fills in `options` from the config file for `path`. `config` names another file, or is false for none.
 * The file's `root` counts only for a path inside it or around it.
 */
export function withConfig<Options extends Config & { config?: string | false }>(
  path: string,
  options: Options,
): Options {
  const file = options.config ?? findConfig(path)
  if (!file) return options
  const { root, ...settings } = readConfig(file)
  const given = Object.entries(options).filter(([, value]) => value !== undefined)
  const governs = root !== undefined && (isInside(root, path) || isInside(path, root))
  return { ...settings, root: governs ? root : undefined, ...Object.fromEntries(given) } as Options
}

/** The root of the site that the current folder is in: the config file's, else the git work tree, else the folder. */
export function defaultRoot(config: string | false | undefined = findConfig('.')): string {
  return config ? (readConfig(config).root ?? dirname(config)) : (nearestWith('.git', '.') ?? '.')
}
