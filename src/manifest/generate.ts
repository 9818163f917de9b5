import { createHash } from 'node:crypto'
import { existsSync, realpathSync } from 'node:fs'
import type { Dialect } from '../documents/dialects.js'
import type { Problem } from '../documents/link.js'
import { type Archive, isArchive, openInput, unpack } from '../site/archive.js'
import { SiteError } from '../site/failure.js'
import { isInside, pathInside } from '../site/inputs.js'
import { type Job, unreadable } from '../site/job.js'
import { toJson } from '../site/json-lines.js'
import { type PoolOptions, runTask } from '../site/pool.js'
import { listSite } from '../site/site.js'
import { parseSiteUrl } from '../site/site-url.js'
import { withoutPasswords } from '../uri/password.js'
import { FORMAT, type Header, type RecordedOptions, type Totals, VERSION } from './records.js'
import { lineOf, sealTask } from './task.js'

export interface GenerateOptions extends PoolOptions {
  /** Told how many documents have been read, of how many. */
  onProgress?: (done: number, total: number) => void
}

export interface Generated extends Totals {
  /** Of the whole manifest. */
  sha256: string
  problems: Problem[]
}

/** The same settings always give the same header. */
export function headerFor(settings: RecordedOptions & { siteUrl?: string | undefined; dialect?: Dialect }): Header {
  const { dialect = 'whatwg', include, exclude, gitignore, indexFiles, extensions, slugs } = settings
  const siteUrl = settings.siteUrl === undefined ? null : withoutPasswords(parseSiteUrl(settings.siteUrl).href)
  return {
    format: FORMAT,
    version: VERSION,
    dialect,
    siteUrl,
    options: { include, exclude, gitignore, indexFiles, extensions, slugs },
  }
}

export async function digestOfFile(path: string): Promise<string> {
  const hash = createHash('sha256')
  for await (const chunk of openInput(path)) hash.update(chunk)
  return hash.digest('hex')
}

/**
 * Makes the manifest of a folder or file, and hands it to `write` a piece at a time.
 * `own` is the manifest's path, which it does not list.
 */
export async function generate(
  path: string,
  header: Header,
  own: string,
  write: (chunk: Uint8Array) => void,
  pool: GenerateOptions,
): Promise<Generated> {
  const { dialect } = header
  const listing = await listSite(path, { ...header.options, dialect, siteUrl: header.siteUrl ?? undefined })
  const interrupted = listing.problems.find(({ code }) => code === 'recovery-due')
  if (interrupted) throw new SiteError(interrupted.code, `${interrupted.document}: ${interrupted.message}`)
  const root = realpathSync(listing.root)
  const ownName = existsSync(own) && isInside(root, realpathSync(own)) ? pathInside(root, realpathSync(own)) : undefined

  const hash = createHash('sha256')
  const result: Generated = { documents: 0, links: 0, sha256: '', problems: [] }
  const emit = (chunk: Uint8Array): void => {
    hash.update(chunk)
    write(chunk)
  }
  const run = async (jobs: AsyncIterable<Job> | Iterable<Job>): Promise<void> => {
    for await (const { chunks, problems, documents, links } of runTask(sealTask, dialect, jobs, pool)) {
      chunks.forEach(emit)
      for (const problem of problems) result.problems.push(problem)
      result.documents += documents
      result.links += links
      pool.onProgress?.(result.documents, listing.inputs.length)
    }
  }
  // An archive is too large to hold, so it is read once for its digest and once for its links.
  const runArchive = async (archive: Archive): Promise<void> => {
    const { document } = archive
    const sha256 = await digestOfFile(archive.path).catch((error: unknown) => unreadable(document, error))
    if (typeof sha256 !== 'string') return run([sha256])
    emit(Buffer.from(lineOf({ document, sha256 })))
    result.documents++
    await run(unpack(archive))
  }

  emit(Buffer.from(`${toJson(header)}\n`))
  const waiting: Job[] = [...listing.problems]
  for (const input of listing.inputs.filter(({ document }) => document !== ownName)) {
    if (!isArchive(input)) waiting.push(input)
    else {
      await run(waiting.splice(0))
      await runArchive(input)
    }
  }
  await run(waiting)
  emit(Buffer.from(lineOf({ end: { documents: result.documents, links: result.links } })))
  return { ...result, sha256: hash.digest('hex') }
}
