import { isProblem, type Job, scanJob } from '../job.js'
import type { Task } from '../pool.js'
import { Server, targetMatcher } from './destinations.js'
import { type CheckContext, DocumentCheck } from './document.js'
import type { Checked, CheckOptions } from './finding.js'

export interface CheckTaskOptions {
  readonly root: string
  readonly options: CheckOptions
  readonly missing: CheckContext['missing']
}

/** No path, anchor or fragment holds a NUL. */
export const SEPARATOR = '\0'

/**
 * What is kept of a document. Every string in it is a fresh copy: a slice would keep the whole text alive.
 * Joined strings are also far cheaper than arrays to send from a worker.
 */
export interface CheckedDocument extends Checked {
  readonly document: string
  /** Each after a separator; undefined if the document could not be read. */
  readonly anchors: string | undefined
  /** For each other document that it links into: the path, then the fragments' names, joined. */
  readonly fragments: string[]
  /** The local paths that it links to, if they were asked for. */
  readonly reaches: { path: string; links: number; found: boolean }[]
}

function checkJob(job: Job, context: CheckContext): CheckedDocument {
  const { scanned, problems } = scanJob(job)
  const counts = { documents: 0, links: 0, external: 0, ignored: 0 }
  const checked = {
    document: job.document,
    ...counts,
    problems,
    findings: [],
    anchors: undefined,
    fragments: [],
    reaches: [],
  }
  if (scanned === undefined || isProblem(job)) return checked

  const check = new DocumentCheck(context, job, scanned)
  check.run()
  const fragments: string[] = []
  const reaches: CheckedDocument['reaches'] = []
  const wantsReaches = context.options.graph || context.options.orphans
  let external = 0
  for (const { destination, names, links } of check.routes) {
    if (destination.outcome === 'found') {
      const { path } = destination.served
      if (names.size > 0) fragments.push([path, ...names].join(SEPARATOR))
      if (wantsReaches) reaches.push({ path, links, found: true })
    } else if (destination.outcome !== 'missing') external += links
    else if (wantsReaches) reaches.push({ path: destination.path, links, found: false })
  }
  const { references, anchors } = scanned.scan
  return {
    ...checked,
    documents: 1,
    links: references.length,
    external,
    ignored: check.ignored,
    findings: check.findings.length > 0 ? structuredClone(check.findings) : [],
    problems: [...problems, ...check.linker.problems()],
    anchors: ['', ...anchors].join(SEPARATOR),
    fragments,
    reaches: reaches.length > 0 ? structuredClone(reaches) : [],
  }
}

export const checkTask: Task<CheckTaskOptions, CheckedDocument[]> = {
  worker: 'check-worker',
  async prepare({ root, options, missing }) {
    const server = new Server(root, options)
    const { ignoreTarget = [] } = options
    const isIgnored = ignoreTarget.length > 0 ? targetMatcher(ignoreTarget, server.site) : undefined
    return (batch) => batch.map((job) => checkJob(job, { server, options, isIgnored, missing }))
  },
}
