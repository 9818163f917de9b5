import { isArchive } from '../archive.js'
import { SiteError } from '../failure.js'
import { Host } from '../host.js'
import { Redirects } from '../redirects.js'
import { type Listing, listSite } from '../site.js'
import { pathOfUrl, urlOfPath } from '../site-url.js'
import { applyBaseline, updateBaseline } from './baseline.js'
import { checkDocuments } from './documents.js'
import type { CheckCounts, Checked, CheckOptions, CheckResult, Finding, LinkFinding } from './finding.js'
import { LinkGraph } from './graph.js'
import { PathSuggestions } from './suggest.js'
import type { CheckedDocument } from './task.js'

function suggestPaths(findings: readonly LinkFinding[], { site, tree, files }: Listing): void {
  const suggestions = new PathSuggestions(tree, files)
  for (const finding of findings) {
    if (finding.code !== 'missing-target' || finding.part !== undefined) continue
    const path = suggestions.for(pathOfUrl(site, finding.target as string) as string)
    if (path !== undefined) finding.suggestion = urlOfPath(site, path)
  }
}

/** A test for the documents that may exist but were not read, whose baseline entries therefore still stand. */
function notReadIn({ tree, files }: Listing, checked: readonly CheckedDocument[]): (document: string) => boolean {
  const read = new Set(files)
  for (const { document, documents } of checked) if (documents === 0) read.delete(document)
  return (document) => !read.has(document) && (tree.kindOf(document) === 'file' || tree.isOutOfSight(document))
}

/**
 * Checks every link of a folder, or of one file, against what its server would find. Nothing is fetched.
 *
 * @throws {SiteError} if there is nothing to check.
 * @example (await check('public', { siteUrl: 'https://example.com/docs/' })).findings
 */
export async function check(path: string, options: CheckOptions = {}): Promise<CheckResult> {
  if (options.updateBaseline && options.baseline === undefined) {
    throw new SiteError('invalid-option', 'there is no baseline to update; name it with --baseline')
  }
  const listing = await listSite(path, options)
  const { root, site, tree, files, inputs, problems } = listing
  const graph = new LinkGraph()
  const checked = await checkDocuments(listing, options, graph)
  const results: Checked[] = [...checked]
  for (const archive of inputs.filter(isArchive))
    results.push(await (await import('./archive.js')).checkArchive(archive, options))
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
  if (options.updateBaseline) updateBaseline(options.baseline as string, all, notReadIn(listing, checked))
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
