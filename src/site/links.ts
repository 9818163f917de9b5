import type { Extraction } from '../documents/extract.js'
import type { Link } from '../documents/link.js'
import { findJobs, type InputOptions, type Paths } from './inputs.js'
import { extractJob, type Job } from './job.js'
import { parseSiteUrl, pathOfUrl, type SiteUrl } from './site-url.js'

export interface LinksOptions extends InputOptions {
  /** Keep only the links that land under the site URL, or only those that do not. */
  only?: 'internal' | 'external'
}

/** What was found in one document, or in one member of an archive. */
export interface DocumentLinks extends Extraction {
  document: string
}

function isInternal({ target, climbs }: Link, site: SiteUrl): boolean {
  return target !== null && !climbs && pathOfUrl(site, target) !== undefined
}

export function linksOfJob(job: Job, { only, siteUrl }: Pick<LinksOptions, 'only' | 'siteUrl'>): DocumentLinks {
  const { links, anchors, problems } = extractJob(job)
  const site = only && parseSiteUrl(siteUrl)
  const kept = site ? links.filter((link) => isInternal(link, site) === (only === 'internal')) : links
  return { document: job.document, links: kept, anchors, problems }
}

/**
 * Reads files and folders, and yields each document's links in a fixed order. A document that cannot be read
 * yields its problem, and the rest go on.
 *
 * @example for await (const { links } of readLinks('docs', { siteUrl: 'https://example.com/' })) console.log(links)
 */
export async function* readLinks(paths: Paths, options: LinksOptions = {}): AsyncGenerator<DocumentLinks> {
  for await (const job of findJobs(paths, options)) yield linksOfJob(job, options)
}
