import type { Extraction } from '../documents/extract.js'
import type { Link } from '../documents/link.js'
import { findJobs, type InputOptions, type Paths } from './inputs.js'
import { extractJob, isProblem, type Job } from './job.js'

export interface LinksOptions extends InputOptions {
  /** Keep only the links that land under the site URL, or only those that do not. */
  only?: 'internal' | 'external'
}

/** What was found in one document. */
export interface DocumentLinks extends Extraction {
  document: string
}

function isInternal({ target, climbs }: Link, siteUrl: string): boolean {
  return target !== null && !climbs && `${target.split(/[?#]/, 1)[0]}/`.startsWith(siteUrl)
}

export function linksOfJob(job: Job, only: LinksOptions['only']): DocumentLinks {
  const { links, anchors, problems } = extractJob(job)
  const siteUrl = isProblem(job) ? '' : (job.siteUrl ?? '')
  const kept = only === undefined ? links : links.filter((link) => isInternal(link, siteUrl) === (only === 'internal'))
  return { document: job.document, links: kept, anchors, problems }
}

/**
 * Reads files and folders, and yields each document's links in a fixed order. A document that cannot be read
 * yields its problem, and the rest go on.
 *
 * @example for await (const { links } of readLinks('docs', { siteUrl: 'https://example.com/' })) console.log(links)
 */
export async function* readLinks(paths: Paths, options: LinksOptions = {}): AsyncGenerator<DocumentLinks> {
  for await (const job of findJobs(paths, options)) yield linksOfJob(job, options.only)
}
