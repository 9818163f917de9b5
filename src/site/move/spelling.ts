import { percentDecode } from '../../syntax/percent.js'
import { relativize } from '../../whatwg/index.js'
import { decodePath } from '../site-url.js'

/** The kinds of reference that `rewrite` can be asked for. */
export type Style = 'relative' | 'root' | 'absolute'
export type Form = Style | 'scheme-relative'

const HEAD = /^([\0- ]*)((?:[a-z][a-z\d+.-]*:)?[/\\]{2}[^/\\]*)?(.*)$/is
const ORIGIN = /^[^:]*:\/\/[^/]*/
const NON_ASCII = /[^\0-\x7f]/

/** A reference up to its query or fragment, as somebody wrote it. */
export class Spelling {
  readonly form: Form
  readonly #space: string
  readonly #authority: string | undefined
  readonly #path: string

  constructor(head: string) {
    const [, space = '', authority, path = ''] = HEAD.exec(head) as RegExpExecArray
    this.#space = space
    this.#authority = authority
    this.#path = path
    if (authority !== undefined) this.form = /^[/\\]/.test(authority) ? 'scheme-relative' : 'absolute'
    else this.form = /^[/\\]/.test(path) ? 'root' : 'relative'
  }

  /**
   * References from `base` to `aim`, the most like this one first. Not all need resolve to it.
   * `target` is where this one led.
   */
  *alternatives(aim: string, base: string, target: string, form: Form): Generator<string> {
    const origin = ORIGIN.exec(aim)?.[0] ?? ''
    const path = aim.slice(origin.length)
    const keepsAuthority = this.#authority !== undefined && ORIGIN.exec(target)?.[0] === origin
    const spell = (start: string, rest: string): string[] =>
      [start + this.#respell(rest), start + rest].map((text) => this.#space + text)

    if (form === 'relative') {
      const relative = relativize(aim, base, { form: 'path-relative' })
      const dotted = this.#path.startsWith('./') && !/^\.\.?\//.test(relative)
      if (!ORIGIN.test(relative)) yield* spell(dotted ? './' : '', relative)
    }
    if (form === 'relative' || form === 'root') yield* spell('', path)
    if (form === this.form && this.#authority !== undefined && (keepsAuthority || sameHost(this.#authority, origin))) {
      yield* spell(this.#authority, path)
    }
    if (form === 'scheme-relative') yield* spell(origin.slice(origin.indexOf('//')), path)
    yield* spell(origin, path)
  }

  /** Names that were in the old path keep their spelling. New ones are left unescaped as far as the old ones were. */
  #respell(path: string): string {
    const written = new Map(this.#path.split(/[/\\]/).map((segment) => [decodePath(segment), segment]))
    const spaces = this.#path.includes(' ')
    const international = NON_ASCII.test(this.#path)
    const literal = (segment: string): string =>
      segment.replace(/%20|(?:%[89A-F][\dA-F])+/g, (escaped) =>
        (escaped === '%20' ? spaces : international) ? percentDecode(escaped) : escaped,
      )
    return path
      .split('/')
      .map((segment) =>
        segment === '..' || segment === '.' ? segment : (written.get(decodePath(segment)) ?? literal(segment)),
      )
      .join('/')
  }
}

/** Whether an authority as written, credentials apart, is an origin's. */
function sameHost(authority: string, origin: string): boolean {
  return (
    authority.includes('@') && origin.endsWith(`//${authority.slice(authority.lastIndexOf('@') + 1).toLowerCase()}`)
  )
}
