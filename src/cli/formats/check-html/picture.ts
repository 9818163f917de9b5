import { escapeUTF8 } from 'entities/escape'
import type { FolderEdge } from '../../../site/check/finding.js'
import { count, printable } from '../style.js'

/** More rows than this cannot be taken in at a glance. */
const MAX_FOLDERS = 20
/** Fewer say little, so it is then better to look deeper and show only the chief folders. */
const MIN_FOLDERS = 6
const MAX_DEPTH = 8
const SHADES = 4
/** Stands for the folders that get no row. Every real name starts with a slash. */
const OTHERS = 'others'

type Tally = Pick<FolderEdge, 'links' | 'broken'>

function nameAt(folder: string, depth: number): string {
  return folder === '' ? '/' : `/${folder.split('/', depth).join('/')}/`
}

function add(tallies: Map<string, Tally>, key: string, { links, broken }: Tally): void {
  const sum = tallies.get(key) ?? { links: 0, broken: 0 }
  tallies.set(key, { links: sum.links + links, broken: sum.broken + broken })
}

/** How deep to tell folders apart; those below count as part of their parent. */
function chooseDepth(edges: readonly FolderEdge[]): number {
  const folders = [...new Set(edges.flatMap(({ from, to }) => [from, to]))]
  const size = (depth: number): number => new Set(folders.map((folder) => nameAt(folder, depth))).size
  let depth = 1
  while (depth < MAX_DEPTH && (size(depth + 1) <= MAX_FOLDERS || size(depth) < MIN_FOLDERS)) depth++
  return depth
}

/** The folders with the most broken links, then with the most links, in the order of their names. */
function chooseFolders(edges: readonly FolderEdge[]): { chosen: string[]; others: number } {
  const totals = new Map<string, Tally>()
  for (const edge of edges) for (const folder of [edge.from, edge.to]) add(totals, folder, edge)
  const ranked = [...totals].sort(([, a], [, b]) => b.broken - a.broken || b.links - a.links).map(([name]) => name)
  const chosen = ranked.length > MAX_FOLDERS ? ranked.slice(0, MAX_FOLDERS - 1) : ranked
  return { chosen: chosen.sort(), others: ranked.length - chosen.length }
}

const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 })
const short = (amount: number): string => (amount < 1000 ? String(amount) : COMPACT.format(amount))

function cell(tally: Tally | undefined, route: string, most: number): string {
  if (tally === undefined) return '<td></td>'
  const { links, broken } = tally
  const title = `title="${route}: ${count(links, 'link')}, ${broken} broken"`
  if (broken > 0) return `<td class="broken" ${title}>${short(links)}<b>✕${short(broken)}</b></td>`
  return `<td class="shade${Math.ceil((SHADES * Math.log1p(links)) / Math.log1p(most))}" ${title}>${short(links)}</td>`
}

/** A matrix, since in a real site nearly every folder links to every other and arrows would hide each other. */
export function picture(graph: readonly FolderEdge[]): string {
  if (graph.length === 0) return ''
  const depth = chooseDepth(graph)
  const edges = graph.map((edge) => ({ ...edge, from: nameAt(edge.from, depth), to: nameAt(edge.to, depth) }))
  const { chosen, others } = chooseFolders(edges)
  const rowOf = (folder: string): string => (chosen.includes(folder) ? folder : OTHERS)
  const cells = new Map<string, Tally>()
  for (const edge of edges) add(cells, `${rowOf(edge.from)}\0${rowOf(edge.to)}`, edge)
  const most = Math.max(...[...cells.values()].map(({ links }) => links))

  const folders = others > 0 ? [...chosen, OTHERS] : chosen
  const label = (folder: string): string => (folder === OTHERS ? count(others, 'other') : escapeUTF8(printable(folder)))
  const columns = folders.map((to) => `<th scope="col" title="${label(to)}"><span>${label(to)}</span></th>`)
  const rows = folders.map((from) => {
    const name = label(from)
    const head = from === OTHERS ? name : `<button type="button" title="${name}" value="${name}">${name}</button>`
    const data = folders.map((to) => cell(cells.get(`${from}\0${to}`), `${name} to ${label(to)}`, most))
    return `<tr><th scope="row">${head}</th>${data.join('')}</tr>`
  })
  return `<section>
<h2 id="folders">Links between folders</h2>
<p>Each cell counts the links from its row's folder to its column's. <b class="error">✕</b> counts those to a missing
file. A folder with no row counts with its parent${others > 0 ? ', or among the others' : ''}.
Choose a row to list its findings.</p>
<div id="picture" role="region" aria-labelledby="folders" tabindex="0"><table>
<thead><tr><td>from ↓ to →</td>${columns.join('')}</tr></thead>
<tbody>${rows.join('\n')}</tbody>
</table></div>
</section>`
}
