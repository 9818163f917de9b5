import { createReadStream, statSync } from 'node:fs'
import { basename, isAbsolute, normalize, relative, sep } from 'node:path'
import type { Dialect } from '../documents/dialects.js'
import { type DocumentFormat, formatOf } from '../documents/formats.js'
import { MAX_DOCUMENT_BYTES } from '../documents/read.js'
import { SiteError } from './failure.js'
import { type Job, unreadable } from './job.js'
import { createSelection, type Selection, type SelectionOptions } from './selection.js'
import { parseSiteUrl, type SiteUrl, urlOfPath } from './site-url.js'
import { Tree } from './tree.js'
import { walk } from './walk.js'

export interface InputOptions extends SelectionOptions {
  /** Where the folder is served. Without it the folder stands at `https://site.invalid/`. */
  siteUrl?: string
  dialect?: Dialect
  /** The folder that `siteUrl` serves, when the paths named are only parts of it. */
  root?: string
  /** The retrieval URI of a single file, or of standard input. */
  url?: string
  /** The format of named files and of standard input, where the name does not tell it. */
  inputFormat?: DocumentFormat
}

/** Files, folders, and `-` for standard input. */
export type Paths = string | Iterable<string> | AsyncIterable<string>

/** What a file's place in the site decides. */
interface Place {
  readonly document: string
  readonly siteUrl: string
  readonly dialect: Dialect | undefined
  readonly url?: string
  readonly defaultBase?: string
}

function placeOf(document: string, served: string, site: SiteUrl, { dialect }: InputOptions): Place {
  const url = urlOfPath(site, served)
  const siteUrl = site.href
  return site.given ? { document, siteUrl, dialect, url } : { document, siteUrl, dialect, defaultBase: url }
}

const withSlashes = (path: string): string => path.replaceAll(sep, '/')
const leaves = (path: string): boolean => isAbsolute(path) || path.split(sep, 1)[0] === '..'

/** The path from `root` to something inside it, with `/`. */
export function pathInside(root: string, path: string): string {
  const inner = relative(root, path)
  if (leaves(inner)) throw new SiteError('outside-root', `${path} is outside the root, ${root}`)
  return withSlashes(inner)
}

function* folderJobs(folder: string, selection: Selection, site: SiteUrl, options: InputOptions): Generator<Job> {
  const prefix = options.root === undefined ? '' : `${pathInside(options.root, folder)}/`.replace(/^\//, '')
  const { files, problems } = walk(new Tree(folder), (path) => selection(prefix + path))
  for (const problem of problems) yield { ...problem, document: prefix + problem.document }
  for (const path of files) {
    const format = formatOf(path)
    if (format === undefined) continue
    const document = prefix + path
    const content = `${folder}/${path}`
    try {
      yield { ...placeOf(document, document, site, options), format, content, size: statSync(content).size }
    } catch (error) {
      yield unreadable(document, error)
    }
  }
}

/** Reads a pipe to its end, or until it is clear that it holds too much. */
async function drain(stream: AsyncIterable<Uint8Array>): Promise<Uint8Array> {
  const chunks: Uint8Array[] = []
  let size = 0
  for await (const chunk of stream) {
    chunks.push(chunk)
    size += chunk.length
    if (size > MAX_DOCUMENT_BYTES) break
  }
  return Buffer.concat(chunks)
}

async function* namedJobs(
  path: string,
  selection: Selection,
  site: SiteUrl,
  options: InputOptions,
): AsyncGenerator<Job> {
  const status = path === '-' ? undefined : statSync(path)
  if (status?.isDirectory()) {
    if (options.url !== undefined) throw new Error('a folder takes a site URL, not the URL of one document')
    return yield* folderJobs(path, selection, site, options)
  }
  // With no root, a relative path is taken to start at the site's folder.
  const document = options.root === undefined || !status ? withSlashes(normalize(path)) : pathInside(options.root, path)
  const served = !status ? '' : leaves(normalize(document)) ? basename(path) : document
  if (status && !selection(served)) return
  const format = options.inputFormat ?? (status?.isFile() ? formatOf(path) : 'html')
  if (format === undefined) throw new Error('its name does not tell its format; give --input-format')
  const place = placeOf(document, served, site, options)
  const content = status?.isFile() ? path : await drain(status ? createReadStream(path) : process.stdin)
  const size = typeof content === 'string' ? (status?.size ?? 0) : content.length
  yield { ...place, url: options.url ?? place.url, format, content, size }
}

/** The documents that some paths name, in a fixed order. */
export async function* findJobs(paths: Paths, options: InputOptions): AsyncGenerator<Job> {
  const site = parseSiteUrl(options.siteUrl)
  const selection = await createSelection(options)
  for await (const path of typeof paths === 'string' ? [paths] : paths) {
    try {
      yield* namedJobs(path, selection, site, options)
    } catch (error) {
      if (error instanceof SiteError) throw error
      yield unreadable(path, error)
    }
  }
}
