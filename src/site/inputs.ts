import { statSync } from 'node:fs'
import { basename, isAbsolute, normalize, relative, sep } from 'node:path'
import { isArchiveFormat } from '../archives/formats.js'
import type { Dialect } from '../documents/dialects.js'
import type { Slugs } from '../documents/markdown/flavors.js'
import { MAX_DOCUMENT_BYTES } from '../documents/read.js'
import { type Archive, isArchive, openInput, unpack } from './archive.js'
import { causeOf, SiteError } from './failure.js'
import { type InputFormat, inputFormatOf, isGzipped } from './file-type.js'
import { type Job, unreadable } from './job.js'
import { readLines } from './lines.js'
import { createSelection, type Selection, type SelectionOptions } from './selection.js'
import { parseSiteUrl, type SiteUrl, urlOfPath } from './site-url.js'
import { Tree } from './tree.js'
import { walk } from './walk.js'

export interface InputOptions extends SelectionOptions {
  /** Where the folder is served. Without it the folder stands at `https://site.invalid/`. */
  siteUrl?: string
  dialect?: Dialect
  /** The generator whose heading ids and page names Markdown follows. Default: `github`. */
  slugs?: Slugs
  /** The folder that `siteUrl` serves, when the paths named are only parts of it. */
  root?: string
  /** The retrieval URI of a single file, or of standard input. */
  url?: string
  /** The format of named files and of standard input, where the name does not tell it. */
  inputFormat?: InputFormat
}

/** Files, folders, and `-` for standard input. */
export type Paths = string | Iterable<string> | AsyncIterable<string>

export type Input = Job | Archive

/** `content` is a file's path or the bytes themselves, and `served` is the document's path in the site. */
function inputFor(
  content: string | Uint8Array,
  format: InputFormat,
  document: string,
  served: string,
  site: SiteUrl,
  options: InputOptions,
): Input {
  const { dialect, slugs } = options
  if (isArchiveFormat(format)) return { document, archive: format, path: content as string, dialect }
  const own = urlOfPath(site, served)
  const url = options.url ?? (site.given ? own : undefined)
  const gzipped = typeof content === 'string' && isGzipped(content)
  return {
    document,
    format,
    content,
    gzipped,
    url,
    defaultBase: site.given ? undefined : own,
    siteUrl: site.href,
    dialect,
    slugs,
  }
}

const withSlashes = (path: string): string => path.replaceAll(sep, '/')
const leaves = (path: string): boolean => isAbsolute(path) || path.split(sep, 1)[0] === '..'

export function isInside(root: string, path: string): boolean {
  return !leaves(relative(root, path))
}

/** The path from `root` to something inside it, with `/`. */
export function pathInside(root: string, path: string): string {
  const inner = relative(root, path)
  if (leaves(inner)) throw new SiteError('outside-root', `${path} is outside the root, ${root}`)
  return withSlashes(inner)
}

/** The part of the site at `root` that a path names. A folder that holds the site names all of it. */
export function partNamed(root: string, path: string): string {
  return isInside(path, root) ? '' : pathInside(root, path)
}

/** How to read one of a site's files, or undefined if it is not a kind that holds links. */
export function siteInput(root: string, document: string, site: SiteUrl, options: InputOptions): Input | undefined {
  const format = inputFormatOf(document, false)
  return format && inputFor(`${root}/${document}`, format, document, document, site, options)
}

function folderInputs(folder: string, selection: Selection, site: SiteUrl, options: InputOptions): Input[] {
  const { root = folder } = options
  const { files, problems } = walk(new Tree(root), selection, partNamed(root, folder))
  return [...problems, ...files.flatMap((document) => siteInput(root, document, site, options) ?? [])]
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

async function namedInputs(path: string, selection: Selection, site: SiteUrl, options: InputOptions): Promise<Input[]> {
  const status = path === '-' ? undefined : statSync(path)
  if (status?.isDirectory()) {
    if (options.url !== undefined) throw new Error('a folder takes a site URL, not the URL of one document')
    return folderInputs(path, selection, site, options)
  }
  // With no root, a relative path is taken to start at the site's folder.
  const document = options.root === undefined || !status ? withSlashes(normalize(path)) : pathInside(options.root, path)
  const served = !status ? '' : leaves(normalize(document)) ? basename(path) : document
  if (status && !selection(served)) return []
  const format = options.inputFormat ?? (status?.isFile() ? inputFormatOf(path, true) : 'html')
  if (format === undefined) throw new Error('its name does not tell its format; give --input-format')
  const content = isArchiveFormat(format) || status?.isFile() ? path : await drain(openInput(path))
  return [inputFor(content, format, document, served, site, options)]
}

/** The documents that some paths name, those in archives included, in a fixed order. */
export async function* findJobs(paths: Paths, options: InputOptions): AsyncGenerator<Job> {
  const site = parseSiteUrl(options.siteUrl)
  const selection = await createSelection(options)
  for await (const path of typeof paths === 'string' ? [paths] : paths) {
    const inputs = await namedInputs(path, selection, site, options).catch((error: unknown) => {
      if (error instanceof SiteError) throw error
      return [unreadable(path, error)]
    })
    for (const input of inputs) {
      if (isArchive(input)) yield* unpack(input)
      else yield input
    }
  }
}

/** The paths in a file, one a line; `-` is standard input. */
export async function* pathsFrom(list: string): AsyncGenerator<string> {
  try {
    for await (const lines of readLines(openInput(list), list)) {
      for (const line of lines) if (line.trim() !== '') yield line === '-' ? './-' : line
    }
  } catch (error) {
    throw error instanceof SiteError ? error : new SiteError('unreadable', `${list}: ${causeOf(error)}`)
  }
}
