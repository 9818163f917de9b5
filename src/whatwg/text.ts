const TAB_OR_NEWLINE = /[\t\n\r]/

function trimmedStart(input: string): number {
  let start = 0
  while (start < input.length && input.charCodeAt(start) <= 0x20) start++
  return start
}

/** Drops C0 controls and spaces at either end, and tabs and newlines anywhere (URL Standard §4.4). */
export function strip(input: string): string {
  const start = trimmedStart(input)
  let end = input.length
  while (end > start && input.charCodeAt(end - 1) <= 0x20) end--
  const text = input.slice(start, end)
  if (!text.includes('\n') && !text.includes('\t') && !text.includes('\r')) return text
  // Lone surrogates go first, or removing a tab could join two of them.
  return text.toWellFormed().split(TAB_OR_NEWLINE).join('')
}

/** Where the character at `index` of `strip(input)` stands in `input`. */
export function unstrippedIndex(input: string, index: number): number {
  let original = trimmedStart(input)
  for (let kept = 0; original < input.length; original++) {
    if (!TAB_OR_NEWLINE.test(input[original] as string) && kept++ === index) break
  }
  return original
}
