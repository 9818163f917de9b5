import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  fsyncSync,
  openSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { causeOf, SiteError } from './failure.js'

const MAX_TEXT_BYTES = 250_000_000

/** A file that a person keeps, as text: UTF-8 or, after its byte-order mark, UTF-16. */
export function readText(path: string, ifMissing = ''): string {
  try {
    if (statSync(path).size > MAX_TEXT_BYTES) throw new Error(`it is larger than ${MAX_TEXT_BYTES / 1e6} MB`)
    return legacyHookDecode(readFileSync(path))
  } catch (error) {
    const remedy = (error as NodeJS.ErrnoException).code === 'ENOENT' ? ifMissing : ''
    throw new SiteError('unreadable', `${path}: ${causeOf(error)}${remedy}`)
  }
}

/** A file that holds one JSON object. */
export function readJson(path: string, ifMissing?: string): Record<string, unknown> {
  const text = readText(path, ifMissing)
  try {
    const value: unknown = JSON.parse(text)
    if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Error('it must be an object')
    return value as Record<string, unknown>
  } catch (error) {
    // V8 goes on to quote the file, which may be a key given by mistake.
    const cause = causeOf(error).replace(/, (?:\.{3})?".*|^".*/s, '') || 'it is not valid'
    const position = /position (\d+)/.exec(causeOf(error))?.[1]
    const line = position === undefined ? '' : `:${text.slice(0, Number(position)).split('\n').length}`
    throw new SiteError('invalid-json', `${path}${line}: this is not the JSON expected: ${cause}`)
  }
}

/** A file that is written beside its place and then renamed, so that a reader sees the old one or the new, never a part. */
export class AtomicFile {
  readonly #path: string
  readonly #temporary: string
  #file: number | undefined

  constructor(path: string) {
    this.#path = path
    this.#temporary = `${path}.${crypto.randomUUID()}.tmp`
    this.#file = this.#attempt(() => openSync(this.#temporary, 'wx'))
  }

  write(content: string | Uint8Array): void {
    this.#attempt(() => writeFileSync(this.#file as number, content))
  }

  commit(): void {
    this.#attempt(() => {
      fsyncSync(this.#file as number)
      this.#close()
      renameSync(this.#temporary, this.#path)
    })
  }

  /** Does nothing after a commit. */
  discard(): void {
    this.#close()
    rmSync(this.#temporary, { force: true })
  }

  #close(): void {
    if (this.#file !== undefined) closeSync(this.#file)
    this.#file = undefined
  }

  #attempt<T>(operation: () => T): T {
    try {
      return operation()
    } catch (error) {
      if (existsSync(this.#temporary)) this.discard()
      throw new SiteError('unwritable', `${this.#path}: ${causeOf(error)}`)
    }
  }
}

export function writeAtomically(path: string, content: string): void {
  const file = new AtomicFile(path)
  file.write(content)
  file.commit()
}

/** The nearest folder, from `start` up, that holds `name`. The search stops at the top of a git work tree. */
export function nearestWith(name: string, start: string): string | undefined {
  for (let folder = resolve(start); ; folder = dirname(folder)) {
    if (existsSync(join(folder, name))) return folder
    if (existsSync(join(folder, '.git')) || dirname(folder) === folder) return undefined
  }
}

export function assertWritable(path: string): void {
  try {
    accessSync(existsSync(path) ? path : dirname(path), constants.W_OK)
  } catch (error) {
    throw new SiteError('unwritable', `${path}: ${causeOf(error)}`)
  }
}
