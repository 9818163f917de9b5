import { stringify } from 'csv-stringify/sync'
import type { Link } from '../../documents/link.js'
import { printable } from './style.js'

const COLUMNS = [
  'document',
  'part',
  'line',
  'column',
  'kind',
  'reference',
  'base',
  'baseSource',
  'target',
  'problem',
] as const
const ROWS_AT_ONCE = 1000

export const CSV_HEADER = `${COLUMNS.join(',')}\n`

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe. */
export function* linksAsCsv(links: readonly Link[], terminal: boolean): Generator<string> {
  for (let start = 0; start < links.length; start += ROWS_AT_ONCE) {
    const rows = links.slice(start, start + ROWS_AT_ONCE).map((link) => COLUMNS.map((column) => link[column]))
    const text = stringify(rows, { escape_formulas: true, quoted_match: '\r' })
    // CSV has no escapes of its own, and a terminal would act on its controls.
    yield terminal ? text.replace(/[^\n]+/g, printable) : text
  }
}
