// A path is kept as it is serialized, with "/" before each segment: '' has no segment and '/' has an empty one.
import { SLASH, slashBefore } from '../syntax/scan.js'
import type { Trace } from '../uri/explanation.js'
import { removeDotSegments } from '../uri/transform.js'
import { PATH_SET } from './encode.js'
import { isAlpha } from './scheme.js'

/** A `.` or `..` segment in which a dot is written `%2e` (URL Standard §4.1). */
const ESCAPED_DOTS = /\/(?:%2e(?:\.|%2e)?|\.%2e)(?![^/])/gi

/** Whether the segment at `start` is a Windows drive letter, such as `C:` or `C|` (§4.2). */
export function isDriveLetter(path: string, start: number): boolean {
  if (start + 2 > path.length) return false
  const mark = path.charCodeAt(start + 1)
  if (mark !== 0x3a && mark !== 0x7c) return false
  return isAlpha(path.charCodeAt(start)) && (path.length === start + 2 || path.charCodeAt(start + 2) === SLASH)
}

function isDrive(path: string): boolean {
  return path.length === 3 && isDriveLetter(path, 1)
}

/** Removes the last segment, unless it is a file URL's drive letter (§4.2). */
export function shorten(path: string, isFile: boolean): string {
  if (path === '' || (isFile && isDrive(path))) return path
  return path.slice(0, slashBefore(path, path.length))
}

/** Applies `input`, which starts with "/", to the path `inherited` (§4.4, path state). */
export function appendSegments(inherited: string, input: string, isFile: boolean, trace?: Trace): string {
  const dotted = input.includes('%') ? input.replace(ESCAPED_DOTS, (dots) => dots.replace(/%2e/gi, '.')) : input
  // From the root, dot segments mean what they do in RFC 3986, except that a drive letter stays.
  const path = removeDotSegments(inherited + PATH_SET.encode(dotted), trace, isFile ? isDrive : undefined)
  return isFile && path[2] === '|' && isDriveLetter(path, 1) ? `${path.slice(0, 2)}:${path.slice(3)}` : path
}
