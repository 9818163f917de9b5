// A path is kept as it is serialized, with "/" before each segment: '' has no segment and '/' has an empty one.
import { encode, outside, PATH_SET } from './encode.js'
import { isAlpha } from './scheme.js'
import { skip } from './text.js'

const SLASH = 0x2f

/** The source of a look-ahead that fails at a `.` or `..` segment, plain or written with `%2e` (URL Standard §4.1). */
export const NOT_DOTS = '(?!(?:\\.|%2[eE]){1,2}(?:[/?#]|$))'
/** Bounded, because each turn of a group takes room on the expression's stack. */
const PLAIN_SEGMENTS = new RegExp(`(?:/${NOT_DOTS}${outside(PATH_SET, '/')}*){1,256}`, 'y')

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

/** The end of the dot, plain or written `%2e`, at `index`; `index` itself if there is none. */
function afterDot(path: string, index: number): number {
  if (index === path.length) return index
  const code = path.charCodeAt(index)
  if (code === 0x2e) return index + 1
  return code === 0x25 && path.slice(index, index + 3).toLowerCase() === '%2e' ? index + 3 : index
}

/** Applies `input`, which starts with "/", to the path `inherited` (§4.4, path state). */
export function appendSegments(inherited: string, input: string, isFile: boolean): string {
  let text = input
  let { length } = text
  let path = inherited
  // The start and end of each run of segments that is kept. Shortening a joined string would copy it each time.
  const runs: number[] = []
  for (let start = 0, end = 0; start < length; start = end) {
    const firstDot = afterDot(text, start + 1)
    end = firstDot > start + 1 ? afterDot(text, firstDot) : firstDot
    if (firstDot > start + 1 && (end === length || text.charCodeAt(end) === SLASH)) {
      if (end > firstDot && !dropSegment(text, runs)) path = shorten(path, isFile)
      // "/a/.." ends in an empty segment: a run of just its slash.
      if (end === length) runs.push(start, start + 1)
    } else if (isFile && path === '' && runs.length === 0 && isDriveLetter(text, start + 1)) {
      path = `/${text[start + 1]}:`
      end = start + 3
    } else {
      end = skip(PLAIN_SEGMENTS, text, start)
      if (end < length && text.charCodeAt(end) !== SLASH) {
        // The first character to encode. Nothing before it moves, and after this there is no other.
        text = encode(text, PATH_SET)
        length = text.length
        end = skip(PLAIN_SEGMENTS, text, start)
      }
      if (start === 0 && end === length) return path + text
      runs.push(start, end)
    }
  }
  for (let index = 0; index < runs.length; index += 2) path += text.slice(runs[index], runs[index + 1])
  return path
}

/** Takes the last segment off the last run, if there is one. */
function dropSegment(text: string, runs: number[]): boolean {
  if (runs.length === 0) return false
  const end = slashBefore(text, runs.pop() as number)
  if (end === runs[runs.length - 1]) runs.pop()
  else runs.push(end)
  return true
}
