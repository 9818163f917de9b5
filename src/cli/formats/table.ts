/** Rows in aligned columns. The last cell of a row is left unpadded, so it may be coloured. */
export function table(rows: readonly (readonly string[])[], indent = ''): string {
  const widths: number[] = []
  for (const row of rows) {
    for (const [column, cell] of row.slice(0, -1).entries()) widths[column] = Math.max(widths[column] ?? 0, cell.length)
  }
  const padded = (row: readonly string[]): string[] =>
    row.map((cell, column) => (column < row.length - 1 ? cell.padEnd(widths[column] as number) : cell))
  return rows.map((row) => (indent + padded(row).join('  ')).trimEnd()).join('\n')
}
