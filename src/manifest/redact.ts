import { DIALECTS, type Dialect } from '../documents/dialects.js'
import { UriError } from '../syntax/error.js'
import { withoutPasswords } from '../uri/password.js'
import type { LinkRecord } from './records.js'

/** Resolves records again. Consecutive ones usually share their base. */
export class Replay {
  readonly #dialect: Dialect
  #last: { base: string; encoding: string | undefined; resolve: (reference: string) => string } | undefined

  constructor(dialect: Dialect) {
    this.#dialect = dialect
  }

  target({ reference, base, encoding, redacted }: LinkRecord): string | null {
    try {
      if (this.#last?.base !== base || this.#last.encoding !== encoding) {
        this.#last = { base, encoding, resolve: DIALECTS[this.#dialect](base, encoding) }
      }
      const target = this.#last.resolve(reference)
      return redacted ? withoutPasswords(target) : target
    } catch (error) {
      if (error instanceof UriError) return null
      throw error
    }
  }

  holds(link: LinkRecord): boolean {
    // The password may be the very thing that did not parse.
    return (link.redacted && link.target === null) || this.target(link) === link.target
  }

  /** Masks a link's passwords, so that its target still follows from its reference and base. */
  redact(link: LinkRecord): void {
    if (link.part !== undefined) link.part = withoutPasswords(link.part)
    const reference = withoutPasswords(link.reference)
    const base = withoutPasswords(link.base)
    const target = link.target && withoutPasswords(link.target)
    if (reference === link.reference && base === link.base && target === link.target) return
    Object.assign(link, { reference, base, redacted: true })
    link.target &&= this.target(link)
  }
}
