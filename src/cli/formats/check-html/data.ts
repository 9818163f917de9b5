import type { Finding } from '../../../site/check/finding.js'
import type { Group, Wording } from '../check-groups.js'
import { printable } from '../style.js'

/** The numbers are indexes into the page's strings. */
type Place = [folder: number, file: number, before: number, reference: number, after: number, base: number, at: string]

interface PageData {
  /** Each once: a site's pages repeat the same few lines thousands of times. */
  strings: string[]
  groups: (Omit<Group, 'findings'> & { places: Place[] })[]
}

const NO_SOURCE = { before: '', reference: '', after: '' }

/** What the page's script lists and filters. */
export function pageData(groups: readonly Group[], wording: Wording): PageData {
  const indexes = new Map<string, number>()

  function index(text: string): number {
    if (!indexes.has(text)) indexes.set(text, indexes.size)
    return indexes.get(text) as number
  }

  function placeOf(finding: Finding): Place {
    const { document } = finding
    const link = finding.code === 'orphan' ? undefined : finding
    const { before, reference, after } = link?.source ?? NO_SOURCE
    return [
      index(`/${document.slice(0, document.lastIndexOf('/') + 1)}`),
      index(wording.place({ document, part: link?.part })),
      index(before),
      index(reference),
      index(after),
      index(wording.base(finding) ?? ''),
      link === undefined ? '' : `:${link.line}:${link.column}`,
    ]
  }

  const listed = groups.map(({ findings, ...group }) => ({ ...group, places: findings.map(placeOf) }))
  return { strings: [...indexes.keys()].map(printable), groups: listed }
}
