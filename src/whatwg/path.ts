// A path is kept as it is serialized, with "/" before each segment: '' has no segment and '/' has an empty one.
import type { Trace } from '../uri/explanation.js'
import { outputFor, toBytes, toText, writeByte } from './bytes.js'
import { outside, PATH_SET } from './encode.js'
import { isAlpha } from './scheme.js'
import { skip } from './text.js'

const SLASH = 0x2f

/** The source of a look-ahead that fails at a `.` or `..` segment, plain or written with `%2e` (URL Standard §4.1). */
export const NOT_DOTS = '(?!(?:\\.|%2[eE]){1,2}(?:[/?#]|$))'
/** Bounded, because each turn of a group takes room on the expression's stack. */
const PLAIN_SEGMENTS = new RegExp(`(?:/${NOT_DOTS}${outside(PATH_SET, '/')}*){0,256}`, 'y')

/** Whether the segment at `start` is a Windows drive letter, such as `C:` or `C|` (§4.2). */
export function isDriveLetter(path: string, start: number): boolean {
  if (start + 2 > path.length) return false
  const mark = path.charCodeAt(start + 1)
  if (mark !== 0x3a && mark !== 0x7c) return false
  return isAlpha(path.charCodeAt(start)) && (path.length === start + 2 || path.charCodeAt(start + 2) === SLASH)
}

/** The last slash before `end`. There must be one. Faster than `lastIndexOf`, which leaves compiled code. */
export function slashBefore(path: string, end: number): number {
  do end--
  while (path.charCodeAt(end) !== SLASH)
  return end
}

/** Removes the last segment, unless it is a file URL's drive letter (§4.2). */
export function shorten(path: string, isFile: boolean): string {
  if (path === '' || (isFile && path.length === 3 && isDriveLetter(path, 1))) return path
  return path.slice(0, slashBefore(path, path.length))
}

/** How many dots, plain or written `%2e`, the bytes consist of; 0 if they hold anything else (§4.1). */
function countDots(bytes: Uint8Array, start: number, end: number): number {
  let dots = 0
  for (let index = start; index < end; dots++) {
    if (bytes[index] === 0x2e) index++
    else if (
      index + 3 <= end &&
      bytes[index] === 0x25 &&
      bytes[index + 1] === 0x32 &&
      ((bytes[index + 2] as number) | 0x20) === 0x65
    )
      index += 3
    else return 0
  }
  return dots
}

/** Whether `path` has nothing to encode and no dot segment. */
function isPlain(path: string): boolean {
  for (let start = 0, end = 0; ; start = end) {
    end = skip(PLAIN_SEGMENTS, path, start)
    if (end === path.length) return true
    // Only a match that ran into the bound goes on.
    if (end - start < 256) return false
  }
}

/** As {@link applySegments}, but first looks whether `input` can simply be appended. */
export function appendSegments(inherited: string, input: string, isFile: boolean, trace?: Trace): string {
  const plain = !(isFile && isDriveLetter(input, 1)) && isPlain(input)
  return plain ? inherited + input : applySegments(inherited, input, isFile, trace)
}

/** Applies `input`, which starts with "/", to the path `inherited` (§4.4, path state). */
export function applySegments(inherited: string, input: string, isFile: boolean, trace?: Trace): string {
  const { members } = PATH_SET
  const source = toBytes(input)
  const end = source.length
  const bytes = outputFor(source)
  let path = inherited
  let length = 0
  for (let index = 0; index < end; ) {
    const start = length
    do length = writeByte(bytes, length, source[index++] as number, members)
    while (index < end && source[index] !== SLASH)
    const dots = countDots(bytes, start + 1, length)
    if (dots === 1 || dots === 2) {
      length = start
      if (dots === 1) trace?.step('remove-dot')
      else if (length === 0) {
        const shorter = shorten(path, isFile)
        trace?.step(shorter.length < path.length ? 'remove-parent' : 'excess-parent', path.slice(shorter.length))
        path = shorter
      } else {
        while (bytes[--length] !== SLASH);
        trace?.step('remove-parent', toText(bytes.subarray(length), start - length))
      }
      // "/a/.." ends in an empty segment.
      if (index === end) bytes[length++] = SLASH
    } else if (isFile && length === 3 && start === 0 && path === '' && isDriveLetter(toText(bytes, 3), 1)) {
      path = `${toText(bytes, 2)}:`
      length = 0
    }
  }
  return path + toText(bytes, length)
}
