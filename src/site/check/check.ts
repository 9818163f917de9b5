import { isArchive } from '../archive.js'
import { SiteError } from '../failure.js'
import { Host } from '../host.js'
import { siteInput } from '../inputs.js'
import { extractJob, type Job, scanJob } from '../job.js'
import { runTask } from '../pool.js'
import { Redirects } from '../redirects.js'
import { type Listing, listSite } from '../site.js'
import { pathOfUrl, urlOfPath } from '../site-url.js'
import { applyBaseline, updateBaseline } from './baseline.js'
import type { CheckCounts, Checked, CheckOptions, CheckResult, Finding, LinkFinding } from './finding.js'
import { anchorsIn } from './fragment.js'
import { findMissingFragments } from './fragments-across.js'
import { LinkGraph } from './graph.js'
import { PathSuggestions } from './suggest.js'
import { type CheckedDocument, checkTask, SEPARATOR } from './task.js'

function suggestPaths(findings: readonly LinkFinding[], { site, tree, files }: Listing): void {
  const suggestions = new PathSuggestions(tree, files)
  for (const finding of findings) {
    if (finding.code !== 'missing-target' || finding.part !== undefined) continue
    const path = suggestions.for(pathOfUrl(site, finding.target as string) as string)
    if (path !== undefined) finding.suggestion = urlOfPath(site, path)
  }
}

/**
 * Checks every link of a folder, or of one file, against what its server would find. Nothing is fetched.
 *
 * @throws {SiteError} if there is nothing to check.
 * @example (await check('public', { siteUrl: 'https://example.com/docs/' })).findings
 */
export async function check(path: string, { onProgress, ...options }: CheckOptions = {}): Promise<CheckResult> {
  if (options.updateBaseline && options.baseline === undefined) {
    throw new SiteError('invalid-option', 'there is no baseline to update; name it with --baseline')
  }
  const listing = await listSite(path, options)
  const { root, site, tree, files, inputs, problems } = listing
  const jobs = inputs.filter((input): input is Job => !isArchive(input))
  const checked = new Map<string, CheckedDocument>()
  const graph = new LinkGraph()

  for await (const batch of runTask(checkTask, { root, options, missing: new Map() }, jobs, options)) {
    for (const document of batch) {
      checked.set(document.document, document)
      graph.add(document.document, document.reaches.splice(0))
    }
    onProgress?.(checked.size, inputs.length)
  }

  const { missing, sources } = findMissingFragments(checked.values(), (target) => {
    if (checked.has(target)) return checked.get(target)?.anchors?.split(SEPARATOR)
    // A file that is not checked is still a target.
    const job = siteInput(root, target, site, options) as Job
    const read = scanJob(job)
    const failures = extractJob(job, read).problems.filter(({ severity }) => severity === 'error')
    problems.push(...failures)
    return failures.length > 0 ? undefined : read.scanned && anchorsIn(read.scanned, job)
  })
  // Reading the few documents at fault again costs less than keeping the position of every link.
  const again = jobs.filter(({ document }) => sources.has(document))
  for await (const batch of runTask(checkTask, { root, options, missing }, again, options)) {
    for (const document of batch) checked.set(document.document, document)
  }

  const archives = inputs.filter(isArchive)
  const results: Checked[] = [...checked.values()]
  for (const archive of archives) results.push(await (await import('./archive.js')).checkArchive(archive, options))
  const total = (count: keyof CheckCounts): number => results.reduce((sum, result) => sum + result[count], 0)
  const allProblems = [...problems, ...new Redirects(tree).problems, ...results.flatMap((result) => result.problems)]
  if (total('documents') === 0 && !allProblems.some(({ severity }) => severity === 'error')) {
    throw new SiteError(
      'no-documents',
      `${path}: there is no document to check; is this the right folder, and is the site built?`,
    )
  }

  const linkFindings = results.flatMap((result) => result.findings)
  suggestPaths(linkFindings, listing)
  if (options.orphans && !listing.whole) {
    const message = 'orphans were not sought, since the rest of the site may link to this part'
    allProblems.push({ document: path, severity: 'warning', code: 'part-of-site', message })
  }
  const orphans =
    options.orphans && listing.whole ? graph.orphans(files, new Host(tree, options).find('', true)?.path) : []
  const all: Finding[] = [...linkFindings, ...orphans]
  if (options.updateBaseline && options.baseline !== undefined) {
    const read = new Set(files)
    for (const { document, documents } of checked.values()) if (documents === 0) read.delete(document)
    const mayExist = (file: string): boolean => tree.kindOf(file) === 'file' || tree.isOutOfSight(file)
    updateBaseline(options.baseline, all, (document) => !read.has(document) && mayExist(document))
  }
  const findings = options.baseline === undefined ? all : applyBaseline(all, options.baseline)
  return {
    root,
    siteUrl: site.href,
    documents: total('documents'),
    links: total('links'),
    external: total('external'),
    ignored: total('ignored'),
    findings,
    problems: allProblems,
    baselined: all.length - findings.length,
    graph: options.graph ? graph.edges() : [],
    passed: !findings.some(({ severity }) => severity === 'error' || options.strict),
  }
}
