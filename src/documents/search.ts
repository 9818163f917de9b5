/** Where a sticky expression stops; `start` if it does not match. */
export function past(pattern: RegExp, text: string, start: number): number {
  pattern.lastIndex = start
  return pattern.test(text) ? pattern.lastIndex : start
}

/** The offset after the next `mark`, or the end of the text. */
export function after(text: string, mark: string, start: number): number {
  const index = text.indexOf(mark, start)
  return index === -1 ? text.length : index + mark.length
}
