/** The stable name of a fault. Messages may be reworded; codes are not. */
export type UriErrorCode =
  | 'invalid-character'
  | 'invalid-percent-encoding'
  | 'invalid-scheme'
  | 'missing-scheme'
  | 'invalid-host'
  | 'missing-host'
  | 'invalid-ip-address'
  | 'invalid-port'
  | 'invalid-path'
  | 'relative-base'
  | 'opaque-base'
  | 'missing-base'
  | 'invalid-urn'
  | 'invalid-argument'
  | 'too-large'

/** What is wrong with a string, as data. */
export interface Fault {
  readonly code: UriErrorCode
  /** The cause and, after a semicolon, the remedy. */
  readonly reason: string
  /** Where in the input the fault is, in UTF-16 code units. */
  readonly index: number
  /** The rule that it breaks, such as `RFC 3986 §3.3`. */
  readonly section: string
}

/** The one error that the library throws for a bad URI. The message never quotes the input, which may hold a password. */
export class UriError extends Error implements Fault {
  override readonly name = 'UriError'
  readonly code: UriErrorCode
  readonly reason: string
  readonly index: number
  readonly section: string
  /** The string that `index` counts in. Not enumerable, so that logging the error leaks nothing. */
  declare readonly input: string

  constructor({ code, reason, index, section }: Fault, input: string) {
    super(`${reason} (${section})`)
    this.code = code
    this.reason = reason
    this.index = index
    this.section = section
    Object.defineProperty(this, 'input', { value: input })
  }
}
