import type { UriError } from '../../syntax/error.js'
import { maskPassword } from '../../uri/password.js'
import { printable } from './style.js'

const CONTEXT = 60

/** An error's message, over the input with a caret at the fault. */
export function faultPicture({ message, input, index }: UriError): string {
  const text = String(input)
  // A mask of the password's own length keeps the caret in place.
  const masked = maskPassword(text, '*'.repeat(text.length - maskPassword(text, '').length))
  const before = (index > CONTEXT ? '…' : '') + printable(masked.slice(Math.max(0, index - CONTEXT), index))
  const after = printable(masked.slice(index, index + CONTEXT)) + (masked.length > index + CONTEXT ? '…' : '')
  return `${printable(message)}\n  ${before}${after}\n  ${' '.repeat([...before].length)}^`
}
