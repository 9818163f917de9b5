import { isProblem, type Job, scanJob } from '../job.js'
import type { Task } from '../pool.js'
import { Redirects } from '../redirects.js'
import { Server } from '../server.js'
import { parseSiteUrl } from '../site-url.js'
import { Tree } from '../tree.js'
import { type CheckContext, DocumentCheck } from './document.js'
import type { Checked, CheckOptions } from './finding.js'
import { anchorsIn } from './fragment.js'
import { targetMatcher } from './ignore-target.js'
import type { Route } from './routes.js'

export interface CheckTaskOptions {
  readonly root: string
  readonly options: CheckOptions
  readonly missing?: CheckContext['missing']
}

/** No path, anchor or fragment holds a NUL. */
export const SEPARATOR = '\0'

/**
 * What is kept of a document. Every string in it is a fresh copy: a slice would keep the whole text alive.
 * Joined strings are also far cheaper than arrays to send from a worker.
 */
export interface CheckedDocument extends Checked {
  readonly document: string
  /** Joined; undefined if the document could not be read. */
  anchors: string | undefined
  /** For each other document that it links into: the path, then the fragments' names, joined. */
  readonly fragments: string[]
  /** The local paths that it links to, if they were asked for. */
  readonly reaches: { path: string; links: number; found: boolean }[]
}

function addRoutes(checked: CheckedDocument, routes: readonly Route[], wantsReaches: boolean): void {
  for (const { destination, names, links } of routes) {
    const { outcome, path } = destination
    if (outcome === 'external' || outcome === 'unknown') checked.external += links
    else if (wantsReaches) checked.reaches.push({ path, links, found: outcome === 'found' })
    if (names !== undefined) checked.fragments.push(names.join(SEPARATOR))
  }
}

function checkJob(job: Job, context: CheckContext): CheckedDocument {
  const { scanned, problems } = scanJob(job)
  const checked: CheckedDocument = {
    document: job.document,
    documents: 0,
    links: 0,
    external: 0,
    ignored: 0,
    findings: [],
    problems,
    anchors: undefined,
    fragments: [],
    reaches: [],
  }
  if (scanned === undefined || isProblem(job)) return checked

  const check = new DocumentCheck(context, job, scanned)
  check.run()
  addRoutes(checked, check.router.routes, Boolean(context.options.graph || context.options.orphans))
  checked.documents = 1
  checked.links = scanned.scan.references.length
  checked.ignored = check.ignored
  checked.findings = check.findings
  checked.problems = problems.concat(check.linker.problems())
  checked.anchors = anchorsIn(scanned, job).concat('', '').join(SEPARATOR)
  return checked
}

export const checkTask: Task<CheckTaskOptions, CheckedDocument[]> = {
  worker: 'check-worker',
  async prepare({ root, options, missing }) {
    const tree = new Tree(root)
    const server = new Server(parseSiteUrl(options.siteUrl), tree, new Redirects(tree), options)
    const { ignoreTarget = [] } = options
    const isIgnored = ignoreTarget.length > 0 ? targetMatcher(ignoreTarget, server.site) : undefined
    const missingNames = missing && new Set([...missing.values()].flatMap((names) => [...names.keys()]))
    const context = { server, options, isIgnored, missing, missingNames }
    return (batch) => batch.map((job) => checkJob(job, context))
  },
}
