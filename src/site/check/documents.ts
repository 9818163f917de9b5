import { isArchive } from '../archive.js'
import { siteInput } from '../inputs.js'
import { extractJob, type Job, scanJob } from '../job.js'
import { runTask } from '../pool.js'
import type { Listing } from '../site.js'
import type { CheckOptions, LinkFinding } from './finding.js'
import { anchorsIn } from './fragment.js'
import { findMissingFragments } from './fragments-across.js'
import type { LinkGraph } from './graph.js'
import { type CheckedDocument, checkTask, SEPARATOR } from './task.js'

/** A file that is not checked is still a target. What keeps it from being read goes to the listing's problems. */
function anchorsOfUnchecked(
  path: string,
  { root, site, problems }: Listing,
  options: CheckOptions,
): string[] | undefined {
  const job = siteInput(root, path, site, options) as Job
  const read = scanJob(job)
  const failures = extractJob(job, read).problems.filter(({ severity }) => severity === 'error')
  problems.push(...failures)
  return failures.length > 0 ? undefined : read.scanned && anchorsIn(read.scanned, job)
}

/** A link has one finding at most, and the second reading knows more. */
function merged(first: readonly LinkFinding[], second: readonly LinkFinding[]): LinkFinding[] {
  const found = second.filter(({ code }) => code === 'missing-fragment')
  const places = new Set(found.map(({ span }) => span.start))
  return first
    .filter(({ span }) => !places.has(span.start))
    .concat(found)
    .sort((a, b) => a.span.start - b.span.start)
}

/** Checks a site's plain documents, and the fragments by which they point into each other. */
export async function checkDocuments(
  listing: Listing,
  { onProgress, ...options }: CheckOptions,
  graph: LinkGraph,
): Promise<CheckedDocument[]> {
  const { root, inputs } = listing
  const jobs = inputs.filter((input): input is Job => !isArchive(input))
  const checked = new Map<string, CheckedDocument>()
  for await (const batch of runTask(checkTask, { root, options }, jobs, options)) {
    for (const document of batch) {
      checked.set(document.document, document)
      graph.add(document.document, document.reaches.splice(0))
    }
    onProgress?.(checked.size, inputs.length)
  }

  const { missing, sources } = findMissingFragments(checked.values(), (path) =>
    checked.has(path) ? checked.get(path)?.anchors?.split(SEPARATOR) : anchorsOfUnchecked(path, listing, options),
  )
  // Reading the few documents at fault again costs less than keeping the position of every link.
  const again = jobs.filter(({ document }) => sources.has(document))
  for await (const batch of runTask(checkTask, { root, options, missing }, again, options)) {
    for (const { document, findings } of batch) {
      const first = checked.get(document) as CheckedDocument
      first.findings = merged(first.findings, findings)
    }
  }
  return [...checked.values()]
}
