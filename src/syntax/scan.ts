export const SLASH = 0x2f
export const DOT = 0x2e

/** The first `delimiter` from `start` on, or `end` if none comes before it. */
export function find(text: string, delimiter: string, start: number, end: number): number {
  const index = text.indexOf(delimiter, start)
  return index >= 0 && index < end ? index : end
}

/** Where a match of the sticky or global expression from `start` ends, or -1. Unlike `exec`, this allocates nothing. */
export function skip(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : -1
}

/** The last slash before `end`, or 0 if there is none. Faster than `lastIndexOf`, which leaves compiled code. */
export function slashBefore(text: string, end: number): number {
  let index = end - 1
  while (index > 0 && text.charCodeAt(index) !== SLASH) index--
  return index
}
