import type { Link, Problem } from '../../documents/link.js'
import type { HostOptions } from '../host.js'
import type { InputOptions } from '../inputs.js'
import type { PoolOptions } from '../pool.js'

export interface CheckOptions extends Omit<InputOptions, 'url' | 'inputFormat'>, HostOptions, PoolOptions {
  /** Default: true. */
  fragments?: boolean
  /** Targets that are not checked: URLs, or paths from the site's folder, in which `*` stands for anything. */
  ignoreTarget?: readonly string[]
  /** Warn of links that would break if the folder were served elsewhere. */
  portable?: boolean
  /** Warn of files that nothing links to. */
  orphans?: boolean
  /** Let warnings fail the check too. */
  strict?: boolean
  /** The path of a file of known findings, which are then left out. */
  baseline?: string
  /** Write the baseline anew from this run's findings. */
  updateBaseline?: boolean
  /** Count the links between folders. */
  graph?: boolean
  /** Told how many documents have been read, of how many. */
  onProgress?: (done: number, total: number) => void
}

export const SEVERITIES = {
  'missing-target': 'error',
  'missing-fragment': 'error',
  unresolvable: 'error',
  climbs: 'warning',
  'base-elsewhere': 'warning',
  'not-portable': 'warning',
} as const

/** What is wrong with a link. */
export interface Verdict {
  code: keyof typeof SEVERITIES
  problem: string
  /** The near match: a target that does exist. */
  suggestion?: string
}

/** The line that holds a reference, cut to a length fit to show. Passwords are masked. */
export interface SourceLine {
  before: string
  reference: string
  after: string
}

export interface LinkFinding extends Omit<Link, 'problem'>, Verdict {
  severity: 'error' | 'warning'
  source: SourceLine
}

export interface OrphanFinding {
  document: string
  severity: 'warning'
  code: 'orphan'
  problem: string
}

export type Finding = LinkFinding | OrphanFinding

/** How many links lead from the documents in one folder to the files in another, or in the same. The root is `''`. */
export interface FolderEdge {
  from: string
  to: string
  links: number
  /** Of those, how many lead to nothing. */
  broken: number
}

export interface CheckCounts {
  documents: number
  links: number
  /** Links that leave the site. They are never fetched. */
  external: number
  /** Links that `ignoreTarget` matched. */
  ignored: number
}

/** What checking a document or an archive gives. */
export interface Checked extends CheckCounts {
  findings: LinkFinding[]
  problems: Problem[]
}

export interface CheckResult extends CheckCounts {
  /** The site's folder, which documents are named from. */
  root: string
  /** Where the folder was taken to be served. */
  siteUrl: string
  /** By document, then by position; orphans last. */
  findings: Finding[]
  /** What could not be read. */
  problems: Problem[]
  /** Findings left out because the baseline has them. */
  baselined: number
  /** Empty unless `graph` was asked for. */
  graph: FolderEdge[]
  /** Whether there is no error among the findings and, with `strict`, no warning. */
  passed: boolean
}
