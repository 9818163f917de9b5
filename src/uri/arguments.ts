import { UriError } from '../syntax/error.js'
import { fault } from './grammar.js'
import { notAString } from './validate.js'

/** Throws unless `value` is a string. `what` names it in the message. */
export function assertString(what: string, value: string): void {
  if (typeof value !== 'string') throw new UriError(notAString(what, value), value)
}

/** The error for an argument that a function cannot work with, citing a section of RFC 3986. */
export function invalidArgument(reason: string, section: string, input: string): UriError {
  return new UriError(fault('invalid-argument', reason, 0, section), input)
}
