import type { Fault, UriErrorCode } from '../syntax/error.js'

/** A failure of the parser. It is returned, not thrown, so that `tryParse` pays for no stack trace. */
export function fault(code: UriErrorCode, index: number, section: string, reason: string): Fault {
  return { code, reason, index, section: `URL Standard §${section}` }
}
