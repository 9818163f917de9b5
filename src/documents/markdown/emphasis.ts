const WHITESPACE = /^\s?$/
const PUNCTUATION = /[\p{P}\p{S}]/u

/** A run of `*`, `_` or `~`. */
export interface Delimiter {
  readonly marker: string
  readonly length: number
  readonly canOpen: boolean
  readonly canClose: boolean
  /** How many of its characters are left over as text. */
  left: number
}

/** Classifies the run from `start` to `end` by what flanks it (CommonMark §6.2, GFM §6.5). */
export function delimiterAt(text: string, start: number, end: number): Delimiter {
  const marker = text.charAt(start)
  const length = end - start
  const before = [...text.slice(Math.max(0, start - 2), start)].at(-1) ?? ''
  const after = [...text.slice(end, end + 2)][0] ?? ''
  const isWord = (character: string): boolean => !WHITESPACE.test(character) && !PUNCTUATION.test(character)
  const leftFlanking = isWord(after) || (!WHITESPACE.test(after) && !isWord(before))
  const rightFlanking = isWord(before) || (!WHITESPACE.test(before) && !isWord(after))
  const counts = marker !== '~' || length <= 2
  const canOpen = counts && leftFlanking && !(marker === '_' && isWord(before))
  const canClose = counts && rightFlanking && !(marker === '_' && isWord(after))
  return { marker, length, canOpen, canClose, left: length }
}

function pairs(opener: Delimiter, closer: Delimiter): boolean {
  if (opener.marker !== closer.marker) return false
  if (closer.marker === '~') return opener.length === closer.length
  // Rules 9 and 10.
  return !(opener.canClose || closer.canOpen) || (opener.length + closer.length) % 3 !== 0 || closer.length % 3 === 0
}

/** Pairs the runs and takes from each what becomes emphasis (CommonMark's appendix, "process emphasis"). */
export function pairDelimiters(delimiters: readonly Delimiter[]): void {
  const openers: Delimiter[] = []
  /** For each sort of closer, how many openers are known not to suit it. */
  const floors = new Map<string, number>()
  for (const closer of delimiters) {
    const sort = `${closer.marker}${closer.length % 3}${closer.canOpen}`
    while (closer.canClose && closer.left > 0) {
      const floor = floors.get(sort) ?? 0
      let index = openers.length - 1
      while (index >= floor && !pairs(openers[index] as Delimiter, closer)) index--
      if (index < floor) {
        floors.set(sort, openers.length)
        break
      }
      const opener = openers[index] as Delimiter
      const used = Math.min(opener.left, closer.left)
      opener.left -= used
      closer.left -= used
      openers.length = opener.left > 0 ? index + 1 : index
      for (const [other, height] of floors) floors.set(other, Math.min(height, openers.length))
    }
    if (closer.canOpen && closer.left > 0) openers.push(closer)
  }
}
