import { statSync } from 'node:fs'
import { SiteError } from '../failure.js'
import { readJson, writeAtomically } from '../files.js'
import type { Finding } from './finding.js'
import { maskPasswords } from './passwords.js'

const FORMAT = 'basepoint-baseline'
const VERSION = 1

/** A finding without its position, so that it is still known when lines shift. */
interface Entry {
  document: string
  part?: string | undefined
  code: string
  reference?: string | undefined
  count: number
}

function entryOf(finding: Finding): Entry {
  const { document, code } = finding
  if (code === 'orphan') return { document, code, count: 1 }
  const part = finding.part === undefined ? undefined : maskPasswords(finding.part)
  return { document, part, code, reference: maskPasswords(finding.reference), count: 1 }
}

const keyOf = ({ document, part, code, reference }: Entry): string => JSON.stringify([document, part, code, reference])

function tally(entries: readonly Entry[]): Map<string, Entry> {
  const tallied = new Map<string, Entry>()
  for (const entry of entries) {
    const key = keyOf(entry)
    tallied.set(key, { ...entry, count: entry.count + (tallied.get(key)?.count ?? 0) })
  }
  return tallied
}

function readBaseline(path: string): Entry[] {
  const refuse = (cause: string): SiteError => new SiteError('invalid-baseline', `${path}: ${cause}`)
  const { format, version, findings } = readJson(path, '; --update-baseline writes one')
  if (format !== FORMAT || !Number.isInteger(version)) throw refuse('this is not a basepoint baseline')
  if (version !== VERSION)
    throw refuse(`it has format version ${version}, and this release reads ${VERSION}; upgrade basepoint`)
  if (!Array.isArray(findings)) throw refuse('it has no list of findings')
  const wrong = findings.findIndex(
    (entry) => typeof entry?.document !== 'string' || typeof entry.code !== 'string' || !Number.isInteger(entry.count),
  )
  if (wrong !== -1) throw refuse(`finding ${wrong + 1} needs a document, a code and a count`)
  return findings
}

/** Writes a baseline anew, but for the documents that this run `passedOver`, whose findings stay. */
export function updateBaseline(
  path: string,
  findings: readonly Finding[],
  passedOver: (document: string) => boolean,
): void {
  // A file that is there and is no baseline is somebody's data.
  const old = statSync(path, { throwIfNoEntry: false })?.size ? readBaseline(path) : []
  const kept = old.filter(({ document }) => passedOver(document))
  const sorted = [...tally([...kept, ...findings.map(entryOf)])].sort(([a], [b]) => (a < b ? -1 : 1))
  // One finding a line, for short diffs.
  const lines = sorted.map(([, entry]) => `\n${JSON.stringify(entry)}`)
  writeAtomically(path, `{"format":"${FORMAT}","version":${VERSION},"findings":[${lines.join(',')}\n]}\n`)
}

/** The findings that a baseline does not have. A known fault that occurs more often than it did is new. */
export function applyBaseline(findings: readonly Finding[], path: string): Finding[] {
  const known = tally(readBaseline(path))
  return findings.filter((finding) => {
    const entry = known.get(keyOf(entryOf(finding)))
    return entry === undefined || --entry.count < 0
  })
}
