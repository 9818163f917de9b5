import { percentDecode } from '../syntax/percent.js'
import { assertString } from './arguments.js'
import { withoutFragment } from './components.js'
import { writtenName } from './pairs.js'
import { replaceUserinfo } from './password.js'

export interface RedactOptions {
  /** The names of pairs, in the query, fragment or a segment, whose values may be shown. */
  readonly keep?: readonly string[] | undefined
}

const MASK = '***'

/**
 * A reference for logs. Tokens travel as user names, in pairs and in fragments, so it hides the userinfo and all of
 * the parameters, query and fragment but their names. The host and segment names stay. The reference need not be valid.
 *
 * @example redact('https://kim:pw@a/b?page=2&key=s3', { keep: ['page'] }) // 'https://***@a/b?page=2&key=***'
 */
export function redact(reference: string, options?: RedactOptions): string {
  assertString('a reference', reference)
  const keep = new Set(options?.keep)
  const maskPair = (piece: string): string => {
    const name = writtenName(piece)
    if (keep.has(percentDecode(name))) return piece
    // With no value, the name may itself be a token, perhaps padded as base64 is.
    return /[^=]/.test(piece.slice(name.length)) ? `${name}=${MASK}` : MASK
  }
  const text = replaceUserinfo(reference, () => MASK)
  const head = withoutFragment(text)
  const path = head.split('?', 1)[0] as string
  const maskList = (list: string): string => list.slice(0, 1) + list.slice(1).replace(/[^&]+/g, maskPair)
  return path.replace(/(?<=;)[^;/]+/g, maskPair) + maskList(head.slice(path.length)) + maskList(text.slice(head.length))
}
