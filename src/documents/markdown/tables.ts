const CELL_STOP = /\\[\\|]|\|/g
const DELIMITER_CELL = /^[ \t]*:?-+:?[ \t]*$/

export interface Cell {
  readonly offset: number
  readonly text: string
}

/** Splits a table row, given without indentation, at its unescaped pipes (GFM §4.10). */
export function cells(row: string): Cell[] {
  const found: Cell[] = []
  let offset = 0
  for (let stop = CELL_STOP.exec(row); stop !== null; stop = CELL_STOP.exec(row)) {
    if (stop[0] !== '|') continue
    if (stop.index > 0) found.push({ offset, text: row.slice(offset, stop.index) })
    offset = stop.index + 1
  }
  const text = row.slice(offset)
  if (text.trim() !== '') found.push({ offset, text })
  return found
}

/** Whether two lines are the header row and the delimiter row of a table. */
export function opensTable(header: string, delimiter: string): boolean {
  if (!/^[-:| \t]+$/.test(delimiter) || !/[:|]/.test(delimiter)) return false
  const columns = cells(delimiter)
  if (columns.length === 0 || !columns.every(({ text }) => DELIMITER_CELL.test(text))) return false
  return cells(header).length === columns.length
}
