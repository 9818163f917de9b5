// A path is kept as it is serialized, with "/" before each segment: '' has no segment and '/' has an empty one.
import { encode, PATH_SET } from './encode.js'
import { isAlpha } from './scheme.js'

/** The source of an expression for the start of what may be a `.` or `..` segment. */
export const DOTS = '(?:\\.|%2[eE]){1,2}'
const HAS_DOT_SEGMENT = new RegExp(`(?:^|/)${DOTS}(?:/|$)`)

/** Whether the segment at `start` is a Windows drive letter, such as `C:` or `C|` (URL Standard §4.2). */
export function isDriveLetter(path: string, start: number): boolean {
  const mark = path[start + 1]
  if (mark !== ':' && mark !== '|') return false
  return isAlpha(path.charCodeAt(start)) && (path.length === start + 2 || path[start + 2] === '/')
}

/** Removes the last segment, unless it is a file URL's drive letter (§4.2). */
export function shorten(path: string, isFile: boolean): string {
  if (isFile && path.length === 3 && isDriveLetter(path, 1)) return path
  let end = path.length - 1
  while (end > 0 && path.charCodeAt(end) !== 0x2f) end--
  return end > 0 ? path.slice(0, end) : ''
}

/** How many dots, plain or written `%2e`, the segment consists of; 0 if it holds anything else (§4.1). */
function countDots(path: string, start: number, end: number): number {
  let dots = 0
  for (let index = start; index < end; dots++) {
    if (path[index] === '.') index++
    else if (path[index] === '%' && path[index + 1] === '2' && (path.charCodeAt(index + 2) | 0x20) === 0x65) index += 3
    else return 0
  }
  return dots
}

/** Applies the "/"-separated `input` to the path `inherited`, segment by segment (§4.4, path state). */
export function appendSegments(inherited: string, input: string, isFile: boolean): string {
  const text = encode(input, PATH_SET)
  if (!(isFile && text[1] === '|') && !HAS_DOT_SEGMENT.test(text)) return `${inherited}/${text}`
  let path = inherited
  const added: string[] = []
  for (let start = 0, end = 0; start <= text.length; start = end + 1) {
    end = text.indexOf('/', start)
    if (end < 0) end = text.length
    const dots = countDots(text, start, end)
    if (dots === 1 || dots === 2) {
      if (dots === 2 && added.pop() === undefined) path = shorten(path, isFile)
      if (end === text.length) added.push('')
    } else if (isFile && path === '' && added.length === 0 && isDriveLetter(text, start)) path = `/${text[start]}:`
    else added.push(text.slice(start, end))
  }
  for (const segment of added) path += `/${segment}`
  return path
}
