import { type Layer, type Quoting, verbatim } from '../layer.js'

/** Stretches of a text, in order: a start, an end, a start, an end. */
export type Ranges = number[]

/** Where a sticky or global `pattern`, tried from `start`, stops matching; -1 if it does not match. */
export function matchEnd(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : -1
}

export function addRange(ranges: Ranges, start: number, end: number): void {
  if (ranges.at(-1) === start) ranges[ranges.length - 1] = end
  else ranges.push(start, end)
}

/** The stretches of `parent` as one text, without what lies between them, such as the `> ` before each line. */
export function joined(parent: Layer, ranges: Ranges, quoting: Quoting): Layer {
  const offset = ranges[0] as number
  let text = parent.text.slice(offset, ranges[1])
  if (ranges.length === 2) return verbatim(parent, offset, text, quoting)
  const shifts: number[] = []
  for (let index = 2; index < ranges.length; index += 2) {
    shifts.push(text.length, ranges[index] as number)
    text += parent.text.slice(ranges[index], ranges[index + 1])
  }
  return { text, parent, offset, shifts, quoting, utf8: undefined }
}
