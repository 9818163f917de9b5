import { join, relative, sep } from 'node:path'
import { DEFAULT_BASE } from '../../documents/bases.js'
import type { CheckResult, Finding, LinkFinding } from '../../site/check/finding.js'
import { place, printable, shown } from './style.js'

/** The findings that one repair would clear. Its strings are fit to show. */
export interface Group {
  readonly severity: Finding['severity']
  readonly code: Finding['code']
  /** What is at fault: mostly a target. */
  readonly subject: string
  readonly problem: string
  readonly suggestion: string | undefined
  readonly findings: Finding[]
}

type Where = Parameters<typeof place>[0]

/** Puts one check's URLs and documents into the words of a report. */
export class Wording {
  readonly #siteUrl: string
  readonly #root: string
  readonly #files = new Map<string, string>()

  constructor({ root, siteUrl }: CheckResult) {
    this.#root = root
    this.#siteUrl = siteUrl
  }

  /** A URL in the site as its path, and any other in full. */
  url(url: string): string {
    if (!url.startsWith(this.#siteUrl) && !url.startsWith(DEFAULT_BASE)) return shown(url)
    return shown(url.replace(/^[^/]*(?:\/\/[^/]*)?/, ''))
  }

  /** A document's path from the current folder, not yet made printable. */
  file(document: string): string {
    const file = this.#files.get(document) ?? relative('.', join(this.#root, document)).replaceAll(sep, '/')
    this.#files.set(document, file)
    return file
  }

  place({ document, part, line, column }: Where): string {
    return place({ document: this.file(document), part, line, column })
  }

  /** The base and where it came from, unless it is just the document's own address. */
  base(finding: Finding): string | undefined {
    if (finding.code === 'orphan') return undefined
    const { base, baseSource, part } = finding
    if (baseSource === 'embedded') return `${this.url(base)} (set in the document)`
    return baseSource === 'encapsulating' && base !== part ? `${this.url(base)} (set by the archive)` : undefined
  }

  /** A group of one. */
  describe(finding: Finding): Group {
    const { severity, code } = finding
    const described = { severity, code, problem: printable(finding.problem), findings: [finding] }
    if (code === 'orphan') return { ...described, subject: this.place(finding), suggestion: undefined }
    const suggestion = finding.suggestion === undefined ? undefined : this.url(finding.suggestion)
    return { ...described, subject: this.url(subjectOf(finding)) || '""', suggestion }
  }
}

function subjectOf({ code, target, reference, base, part }: LinkFinding): string {
  if (code === 'base-elsewhere') return base
  // The target of a reference that climbs may have been stopped at the root, and so would mislead.
  if (code === 'climbs' || target === null) return reference
  // A file is missing whatever the query, but an archive's members are named with theirs.
  return code === 'missing-target' ? target.replace(part === undefined ? /[?#].*/s : /#.*/s, '') : target
}

/** Errors first, then the most widespread first. */
export function groupFindings(findings: readonly Finding[], wording: Wording): Group[] {
  const groups = new Map<string, Group>()
  for (const finding of findings) {
    const subject = finding.code === 'orphan' ? finding.document : `${subjectOf(finding)}\0${finding.suggestion}`
    const key = `${finding.problem}\0${subject}`
    const group = groups.get(key)
    if (group === undefined) groups.set(key, wording.describe(finding))
    else group.findings.push(finding)
  }
  const rank = ({ severity }: Group): number => (severity === 'error' ? 0 : 1)
  return [...groups.values()].sort((a, b) => rank(a) - rank(b) || b.findings.length - a.findings.length)
}
