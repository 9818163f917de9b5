import { posix } from 'node:path'
import { CsvError, parse } from 'csv-parse/sync'
import type { Move } from '../change/changes.js'
import { SiteError } from '../failure.js'
import { readText } from '../files.js'

interface Row {
  readonly line: number
  readonly cells: readonly string[]
}

/** The rows that hold moves, and the columns of their two paths. */
interface Table {
  readonly rows: readonly Row[]
  readonly from: number
  readonly to: number
}

/** What is wrong with a line of the map. */
class Fault extends Error {
  readonly line: number

  constructor(line: number, message: string) {
    super(message)
    this.line = line
  }
}

const NO_MOVES = 'there are no moves; write one from,to row for each'
const SEPARATORS = [',', ';', '\t']
/** Excel's way to declare the separator. */
const SEPARATOR_LINE = /^"?sep=(.)"?[,;\t ]*$/im
const heading = (names: string): RegExp => new RegExp(`^(?:${names})(?:[ _-]?(?:path|name|file|url|location))?$`, 'i')
const FROM = heading('from|old|source')
const TO = heading('to|new|destination|dest|target')
const PATH_LIKE = /^\S*(?:\p{L}[/\\]|[/\\]\p{L})|\.[a-z]\w*$/iu

/**
 * Reads from,to rows of root-relative paths, as a spreadsheet or a person saves them. A `to` keeps its final `/`,
 * meaning "into this folder", where its `from` has none.
 *
 * @example readMoveMap('moves.csv') // [{ from: 'faq.html', to: 'help/faq.html' }]
 */
export function readMoveMap(path: string): Move[] {
  const text = readText(path).replace(/\r\n?/g, '\n')
  try {
    const undecoded = text.search(/[\0\ufffd]/)
    if (undecoded !== -1) {
      throw new Fault(text.slice(0, undecoded).split('\n').length, 'this is not UTF-8 text; save it as "CSV UTF-8"')
    }
    return movesOf(tableOf(text))
  } catch (error) {
    throw error instanceof Fault ? new SiteError('invalid-map', `${path}:${error.line}: ${error.message}`) : error
  }
}

/** The separator is the one declared, or else the only one with which the text makes a table. */
function tableOf(text: string): Table {
  const declared = SEPARATOR_LINE.exec(text)
  if (declared?.index === 0) return layOut(rowsOf(text.slice(declared[0].length), declared[1] as string))
  const uses = (separator: string): number => text.split('\n').filter((line) => line.includes(separator)).length
  const tables: Table[] = []
  let likeliestFault: Fault | undefined
  for (const separator of SEPARATORS.toSorted((a, b) => uses(b) - uses(a))) {
    try {
      tables.push(layOut(rowsOf(text, separator)))
    } catch (error) {
      if (!(error instanceof Fault)) throw error
      likeliestFault ??= error
    }
  }
  const [table, rival] = tables
  if (table === undefined) throw likeliestFault
  if (rival === undefined) return table
  throw new Fault(table.rows[0]?.line ?? 1, 'more than one separator would fit; add a header such as from,to')
}

function rowsOf(text: string, delimiter: string): Row[] {
  const rows: Row[] = []
  try {
    parse(text, {
      delimiter,
      trim: true,
      relax_column_count: true,
      on_record: (cells: string[], { lines }): undefined => {
        rows.push({ line: lines, cells: cells.map((cell) => cell.trim()) })
      },
    })
  } catch (error) {
    if (!(error instanceof CsvError)) throw error
    const cause = error.code === 'CSV_QUOTE_NOT_CLOSED' ? 'is never closed' : 'stands inside a cell'
    throw new Fault((rows.at(-1)?.line ?? 0) + 1, `a quote ${cause}; quote whole cells, and double any " in them`)
  }
  return rows.filter(({ cells }) => cells.some(Boolean))
}

function columns({ cells }: Row, pattern = /./): number[] {
  return cells.flatMap((cell, column) => (pattern.test(cell) ? [column] : []))
}

function isHeader({ cells }: Row): boolean {
  return cells.some((cell) => FROM.test(cell)) && cells.some((cell) => TO.test(cell))
}

function isTitle(row: Row): boolean {
  return columns(row).length === 1 || (columns(row, PATH_LIKE).length === 0 && columns(row, /[\s:]/).length > 0)
}

function layOut(rows: readonly Row[]): Table {
  const index = rows.findIndex(isHeader)
  const header = rows[index]
  if (header === undefined) return layOutUnnamed(rows)
  const body = rows.slice(index + 1)
  if (!rows.slice(0, index).every(isTitle)) {
    throw new Fault(header.line, 'this may be a header or a move; put the header first, or write ./ before the paths')
  }
  const [from, to, ...others] = [...columns(header, FROM), ...columns(header, TO)] as [number, number, ...number[]]
  if (others.length > 0) throw new Fault(header.line, 'more than two columns are named as the old or the new path')
  const isRepeat = ({ cells }: Row): boolean => cells[from] === header.cells[from] && cells[to] === header.cells[to]
  for (const row of body) {
    if (isRepeat(row)) throw new Fault(row.line, 'the header is repeated; remove it, or write ./ before the paths')
    if (row.cells.slice(header.cells.length).some(Boolean)) {
      throw new Fault(row.line, 'this row has more cells than the header; quote a path that holds the separator')
    }
  }
  if (body.length === 0) throw new Fault(header.line, NO_MOVES)
  return { rows: body, from, to }
}

function layOutUnnamed(rows: readonly Row[]): Table {
  if (rows[0] === undefined) throw new Fault(1, NO_MOVES)
  const [from = 0, to = 1] = columns(rows[0])
  for (const row of rows) {
    const filled = columns(row)
    if (filled.length !== 2) {
      const remedy = 'a title or other columns need a from,to header'
      throw new Fault(row.line, `a row needs two paths, from and to, and this has ${filled.length}; ${remedy}`)
    }
    if (filled[0] !== from || filled[1] !== to) throw new Fault(row.line, 'the paths are in other columns than above')
  }
  return { rows, from, to }
}

function movesOf(table: Table): Move[] {
  const moves = new Map<string, { to: string; line: number }>()
  for (const row of table.rows) {
    const { from, to } = moveOf(pathIn(row, table.from, 'from'), pathIn(row, table.to, 'to'), row.line)
    const earlier = moves.get(from)
    if (earlier === undefined) moves.set(from, { to, line: row.line })
    else if (earlier.to !== to) throw new Fault(row.line, `line ${earlier.line} already moves ${from} to ${earlier.to}`)
  }
  return [...moves].map(([from, { to }]) => ({ from, to }))
}

function moveOf(from: string, to: string, line: number): Move {
  if (from === '') throw new Fault(line, 'the root itself cannot move')
  if (!from.endsWith('/')) return { from, to: to || posix.basename(from) }
  if (to === '') throw new Fault(line, `${from} cannot take the place of the root`)
  return { from: from.slice(0, -1), to: to.replace(/\/$/, '') }
}

/** The root is ''. A final `/` stays. */
function pathIn({ line, cells }: Row, column: number, name: string): string {
  const written = cells[column]
  if (!written) throw new Fault(line, `the "${name}" path is missing`)
  if (written.includes('\n')) throw new Fault(line, `the "${name}" path runs over more than one line`)
  const slashed = written.replaceAll('\\', '/')
  if (/^(?:[a-z]:\/|(?:[a-z][a-z\d+.-]*:)?\/\/)/i.test(slashed)) {
    throw new Fault(line, `the "${name}" path names a host or a drive; write it from the root, as in guide/a.html`)
  }
  const path = posix.normalize(`./${slashed}`)
  if (/^\.\.(?:\/|$)/.test(path)) throw new Fault(line, `${written} leads out of the root`)
  return path.replace(/^\.\/?$/, '')
}
