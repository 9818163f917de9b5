import { join } from 'node:path'
import type { Problem } from '../documents/link.js'
import { percentDecode } from '../syntax/percent.js'
import { readText } from './files.js'
import { unreadable } from './job.js'
import type { Tree } from './tree.js'

const REDIRECTS_FILE = '_redirects'

/** What a rule does with a request. */
export interface Redirect {
  readonly to: string
  readonly status: number
  /** Whether it applies even where a file exists. */
  readonly forced: boolean
}

interface Rule extends Redirect {
  readonly line: number
}

interface PatternRule {
  readonly rule: Rule
  readonly pattern: RegExp
  readonly names: readonly string[]
}

const VARIABLE = /\*|(?<=\/):[a-z]\w*/gi
const withoutSlash = (path: string): string => path.replace(/\/$/, '')

/** The rules of a `_redirects` file, as Netlify and Cloudflare Pages read it: the first that matches wins. */
export class Redirects {
  readonly problems: Problem[] = []
  readonly #exact = new Map<string, Rule>()
  /** By the folder that a rule spells out before its first variable. */
  readonly #patterns = new Map<string, PatternRule[]>()
  #longestFolder = 0

  constructor(tree?: Tree) {
    if (tree?.kindOf(REDIRECTS_FILE) !== 'file') return
    try {
      const lines = readText(join(tree.root, REDIRECTS_FILE)).split(/\r\n?|\n/)
      for (const [index, text] of lines.entries()) this.#add(text.replace(/(?:^|\s)#.*/, '').trim(), index + 1)
    } catch (error) {
      this.problems.push(unreadable(REDIRECTS_FILE, error))
    }
  }

  get isEmpty(): boolean {
    return this.#exact.size + this.#patterns.size === 0
  }

  /** The rule for a decoded path from the root of the origin, with its variables filled in. */
  match(path: string): Redirect | undefined {
    const exact = this.#exact.get(withoutSlash(path))
    for (const { rule, pattern, names } of this.#patternsFor(path)) {
      if (exact !== undefined && exact.line < rule.line) break
      const values = pattern.exec(withoutSlash(path))?.slice(1)
      if (values === undefined) continue
      const filled = (name: string): string => {
        if (!names.includes(name)) return name
        const slash = name === ':splat' && path.endsWith('/') && values[names.indexOf(name)] ? '/' : ''
        return (values[names.indexOf(name)] ?? '').replace(/[%?#]/g, encodeURIComponent) + slash
      }
      return { ...rule, to: rule.to.replace(/:[a-z]\w*/gi, filled) }
    }
    return exact
  }

  #patternsFor(path: string): PatternRule[] {
    const start = `${path}/`.slice(0, this.#longestFolder)
    return [...start.matchAll(/\//g)]
      .flatMap(({ index }) => this.#patterns.get(start.slice(0, index + 1)) ?? [])
      .sort((a, b) => a.rule.line - b.rule.line)
  }

  #passOver(line: number, remedy: string): void {
    const message = `this is not a rule, and was passed over; ${remedy}`
    this.problems.push({ document: REDIRECTS_FILE, line, column: 1, severity: 'warning', code: 'malformed', message })
  }

  #add(text: string, line: number): void {
    if (text === '') return
    const [source = '', ...rest] = text.split(/\s+/)
    const destination = rest.findIndex((field) => !/^[^/]+=/.test(field))
    const to = rest[destination]
    if (to === undefined || !/^(?:\/|https?:)/.test(source)) {
      this.#passOver(line, 'write "/from /to", then a status if you wish')
      return
    }
    const [, status = '301', forced] = /^(\d{3})(!?)$/.exec(rest[destination + 1] ?? '') ?? []
    // A rule that needs a query parameter, a country or a role may or may not apply, so it never hides a file.
    const conditional = rest.some((field) => /^[^/]+=/.test(field))
    const from = withoutSlash(percentDecode(source))
    const rule = { to, status: Number(status), forced: forced === '!' && !conditional, line }
    const names = (from.match(VARIABLE) ?? []).map((name) => (name === '*' ? ':splat' : name))
    if (from.indexOf('*') !== from.lastIndexOf('*')) {
      this.#passOver(line, 'hosts allow one * in a rule')
      return
    }
    if (names.length === 0) {
      if (!this.#exact.has(from)) this.#exact.set(from, rule)
      return
    }
    const pattern = from
      .replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
      .replace(/\/\*$|\*|(?<=\/):[a-z]\w*/gi, (name) =>
        name === '/*' ? '(?:/(.*))?' : name === '*' ? '(.*)' : '([^/]+)',
      )
    const folder = from.slice(0, from.lastIndexOf('/', from.search(VARIABLE)) + 1)
    const rules = this.#patterns.get(folder) ?? []
    rules.push({ rule, pattern: new RegExp(`^${pattern}$`, 's'), names })
    this.#patterns.set(folder, rules)
    this.#longestFolder = Math.max(this.#longestFolder, folder.length)
  }
}
