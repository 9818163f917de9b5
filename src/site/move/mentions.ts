import { isUtf8 } from 'node:buffer'
import { join, posix } from 'node:path'
import { commentEnd, rawTextEnd } from '../../documents/html/skip.js'
import { rootLayer } from '../../documents/layer.js'
import type { Problem, Span } from '../../documents/link.js'
import { Locator } from '../../documents/locator.js'
import { percentDecode } from '../../syntax/percent.js'
import type { Move } from '../change/changes.js'
import { causeOf } from '../failure.js'
import { readText } from '../files.js'
import { PathMap, parentOf } from './path-map.js'

const EXTENSIONS =
  '[cm]?[jt]sx?|vue|svelte|astro|json[c5]?|webmanifest|ya?ml|toml|ini|cfg|conf|config|properties|py|rb|php|pl|lua|go|sh|bash|zsh|ps1|bat|cmd|mk|cmake|gradle|tf'
const NAMES =
  '(?:gnu)?makefile|dockerfile|caddyfile|justfile|rakefile|codeowners|cmakelists\\.txt|robots\\.txt|\\.htaccess|\\.gitattributes|\\.gitignore|_redirects|_headers'
const SCRIPT_OR_CONFIGURATION = new RegExp(`(?:\\.(?:${EXTENSIONS})|(?:^|/)(?:${NAMES}))$`, 'i')

const MAX_WARNINGS = 3
/** A longer word is data, such as base64. */
const MAX_PATH_LENGTH = 2048

const NAME = '\\w.~+@%\\x80-\\uffff\\-'
const FIRST_WORD = new RegExp(`[${NAME}]+|[^]?`, 'y')
const REST_OF_PATH = new RegExp(`[${NAME}/\\\\]*`, 'y')
const PLAIN_WORD = /^[^./-]*$/
const PAGE_EXTENSION = /\.(?:html?|mdx?)$/i
/** A media type or a division. */
const LOOKS_LIKE_A_PATH = /^(?:(?:text|image|audio|video|font|model|application)\/[\w+-]*\w|\w+\/[\d.]+)$/

interface Mention {
  readonly offset: number
  readonly move: Move
}

function endOf(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  pattern.test(text)
  return pattern.lastIndex
}

/** The bytes, if `text` is a one-byte view of UTF-8 beyond ASCII. */
function viewedBytes(text: string): Buffer | undefined {
  if (!/[\x80-\xff]/.test(text) || /[\u0100-\uffff]/.test(text)) return undefined
  const bytes = Buffer.from(text, 'latin1')
  return isUtf8(bytes) ? bytes : undefined
}

/** Finds moved paths in scripts and configuration, where they cannot be rewritten with certainty. */
export class Mentions {
  readonly #map: PathMap
  readonly #moves: ReadonlyMap<string, Move>
  /** Moved pages, by their paths without an extension. */
  readonly #pages: ReadonlyMap<string, Move>
  /** The last segment of each key of those two. */
  readonly #names: ReadonlySet<string>
  /** Segments that hold a space, a bracket or the like, at which a path would otherwise end. */
  readonly #oddNames = new Set<string>()
  readonly #oddLengthsByFirstWord = new Map<string, Set<number>>()
  readonly #word: RegExp

  constructor(moves: readonly Move[]) {
    this.#map = new PathMap(moves)
    this.#moves = new Map(moves.map((move) => [move.from, move]))
    const pages = moves.filter(({ from }) => PAGE_EXTENSION.test(from))
    this.#pages = new Map(pages.map((move) => [move.from.replace(PAGE_EXTENSION, ''), move]))
    this.#names = new Set([...this.#moves.keys(), ...this.#pages.keys()].map((path) => posix.basename(path)))
    for (const name of moves.flatMap(({ from }) => `${from}/${Buffer.from(from).toString('latin1')}`.split('/'))) {
      const word = name.slice(0, endOf(FIRST_WORD, name, 0))
      if (word === name) continue
      this.#oddNames.add(name)
      this.#oddLengthsByFirstWord.set(word, (this.#oddLengthsByFirstWord.get(word) ?? new Set()).add(name.length))
    }
    const openers = [...this.#oddLengthsByFirstWord.keys()].filter((word) => /^\W$/.test(word))
    const opener = openers.map((mark) => `\\${mark}`).join('')
    this.#word = new RegExp(`(?://[\\w.:@-]+)?[${NAME}/\\\\]+|[${opener}]`, 'g')
  }

  /** `path` is from `root`, before any move. A file that is no script or configuration is not read. */
  inFile(root: string, path: string): Problem[] {
    if (this.#moves.size === 0 || !SCRIPT_OR_CONFIGURATION.test(path)) return []
    let text: string
    try {
      text = readText(join(root, path))
    } catch (error) {
      const message = `not searched for moved paths: ${causeOf(error).replace(`${join(root, path)}: `, '')}`
      return [{ document: path, severity: 'warning', code: 'mention', message }]
    }
    return warnings(path, text, this.#find(path, text, 0))
  }

  /** `html` is the page's text, or a one-byte view of its UTF-8. */
  inScripts(document: string, html: string): Problem[] {
    if (this.#moves.size === 0) return []
    const mentions = scriptsIn(html).flatMap(({ start, end }) => this.#find(document, html.slice(start, end), start))
    return warnings(document, html, mentions)
  }

  #find(document: string, text: string, origin: number): Mention[] {
    const mentions: Mention[] = []
    const word = this.#word
    word.lastIndex = 0
    for (let match = word.exec(text); match !== null; match = word.exec(text)) {
      if (this.#oddNames.size > 0) word.lastIndex = this.#pastOddNames(text, match.index, word.lastIndex)
      const written = text.slice(match.index, word.lastIndex)
      const before = text[match.index - 1]
      if (written.length > MAX_PATH_LENGTH || PLAIN_WORD.test(written) || before === '<') continue
      // A variable most likely stands for the root.
      const path = plainPath(before === '$' ? written.replace(/^\w+/, '') : written)
      if (!path.split('/').some((name) => this.#names.has(name))) continue
      const move = path.startsWith('//') ? this.#inUrl(path) : this.#inPath(document, path)
      if (move !== undefined) mentions.push({ offset: origin + match.index, move })
    }
    return mentions
  }

  /** Where the word from `start` to `end` really ends, if its last segment is the beginning of an odd name. */
  #pastOddNames(text: string, start: number, end: number): number {
    if (end - start > MAX_PATH_LENGTH) return end
    const from = start + text.slice(start, end).lastIndexOf('/') + 1
    let longest = 0
    for (const length of this.#oddLengthsByFirstWord.get(text.slice(from, endOf(FIRST_WORD, text, from))) ?? []) {
      if (length > longest && this.#oddNames.has(text.slice(from, from + length))) longest = length
    }
    return from + longest <= end ? end : this.#pastOddNames(text, start, endOf(REST_OF_PATH, text, from + longest))
  }

  /** The site may be served below any folder of the host. */
  #inUrl(url: string): Move | undefined {
    const top = url.indexOf('/', 2)
    for (let slash = top; slash !== -1; slash = url.indexOf('/', slash + 1)) {
      const tail = url.slice(slash + 1)
      const move = this.#holding(tail)
      if (move === undefined) continue
      // Deep in a URL, a word such as `js` is someone else's folder unless it leads to a page.
      if (slash === top || tail.endsWith('/') || PAGE_EXTENSION.test(tail)) return move
      if (!PLAIN_WORD.test(move.from.replace(PAGE_EXTENSION, ''))) return move
    }
    return undefined
  }

  #inPath(document: string, path: string): Move | undefined {
    if (path.startsWith('/')) return this.#holding(path.slice(1))
    if (PLAIN_WORD.test(path) || LOOKS_LIKE_A_PATH.test(path)) return undefined
    const target = posix.join(parentOf(document), path)
    const move = this.#holding(target)
    // What moves together with the document is still where the path says.
    if (move && posix.join(parentOf(this.#map.get(document)), path) !== this.#map.get(target)) return move
    return path.startsWith('./') ? undefined : this.#holding(path)
  }

  #holding(path: string): Move | undefined {
    let move = this.#pages.get(path.replace(/\/$/, ''))
    for (let folder = path; move === undefined && folder !== ''; folder = parentOf(folder)) {
      move = this.#moves.get(folder)
    }
    return move
  }
}

/** Undoes the escapes of JSON, regular expressions and URLs, and drops a sentence's full stop. */
function plainPath(written: string): string {
  if (!/[^\w./-]|\.$/.test(written)) return written
  const text = viewedBytes(written)?.toString() ?? written
  return percentDecode(text.replace(/\\([./])|\\+/g, (_, escaped = '/') => escaped).replace(/(?<=\w)\.$/, ''))
}

function scriptsIn(html: string): Span[] {
  const scripts: Span[] = []
  const opening = /<(?:!--|script(?=[\s/>])(?:[^>"']+|"[^"]*"|'[^']*'){0,100}>?)/gi
  for (let match = opening.exec(html); match !== null; match = opening.exec(html)) {
    const start = opening.lastIndex
    const isComment = match[0] === '<!--'
    opening.lastIndex = isComment ? commentEnd(html, start) : rawTextEnd(html, start, 'script')
    if (!isComment) scripts.push({ start, end: opening.lastIndex })
  }
  return scripts
}

function warnings(document: string, text: string, mentions: readonly Mention[]): Problem[] {
  if (mentions.length === 0) return []
  const locator = new Locator(rootLayer(text, viewedBytes(text)))
  const rest = mentions.length - MAX_WARNINGS
  return mentions.slice(0, MAX_WARNINGS).map(({ offset, move }, index) => {
    locator.moveTo(offset)
    const more = rest > 0 && index === MAX_WARNINGS - 1 ? ` (and ${rest} more in this file)` : ''
    const message = `this mentions ${move.from}, which moves to ${move.to}, and is not rewritten${more}`
    return { document, line: locator.line, column: locator.column, severity: 'warning', code: 'mention', message }
  })
}
