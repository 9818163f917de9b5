import type { Slugs } from '../documents/markdown/slugs.js'
import { GENERATORS, type Generator } from './generators.js'

/** How the server, or the site generator, finds a file for a path. */
export interface HostOptions {
  /** The files that are served for a folder. Default: `index.html`. */
  indexFiles?: readonly string[]
  /** What the server tries adding to a path, for clean URLs: `['.html']`. */
  extensions?: readonly string[]
  /** The generator whose heading ids and page names Markdown follows. Default: `github`. */
  slugs?: Slugs
}

export interface Files {
  kindOf(path: string): string | undefined
  isOutOfSight?(path: string): boolean
}

/** What answers a request. */
export interface Served {
  readonly path: string
  /** A `folder` is only listed, and a `generated` page has no file. */
  readonly kind: 'file' | 'folder' | 'generated'
}

/** A static server's rules. Paths are decoded and relative to the root; a request for a folder may end in `/`. */
export class Host {
  readonly generator: Generator
  readonly #files: Files
  readonly #indexFiles: readonly string[]
  readonly #extensions: readonly string[]

  constructor(files: Files, { indexFiles = ['index.html'], extensions = [], slugs = 'github' }: HostOptions) {
    this.generator = GENERATORS[slugs]
    this.#files = files
    this.#indexFiles = indexFiles
    this.#extensions = extensions.map((extension) => (extension.startsWith('.') ? extension : `.${extension}`))
  }

  find(path: string, fromMarkdown: boolean): Served | undefined {
    for (const candidate of this.#candidates(path, fromMarkdown)) {
      if (this.#files.kindOf(candidate) === 'file') return { path: candidate, kind: 'file' }
    }
    if (this.generator.generated.includes(path)) return { path, kind: 'generated' }
    // GitHub shows a folder, so Markdown may link to one.
    const folder = path.replace(/\/$/, '')
    return fromMarkdown && this.#files.kindOf(folder) === 'folder' ? { path: folder, kind: 'folder' } : undefined
  }

  /** The folder URL at which a Markdown file is served, if a reference in it is left to resolve against that. */
  pageFolder(document: string, reference: string): string | undefined {
    const name = document.slice(document.lastIndexOf('/') + 1)
    if (!this.generator.directoryUrls || this.generator.indexPages.includes(name)) return undefined
    return /^[^?#]*\.md(?:[?#]|$)/.test(reference) ? undefined : document.replace(/\.\w+$/, '/')
  }

  *#candidates(path: string, fromMarkdown: boolean): Iterable<string> {
    const { pageSuffixes, indexPages, publicFolder } = this.generator
    const isFolder = path === '' || path.endsWith('/')
    if (!isFolder) {
      yield path
      for (const extension of this.#extensions) yield path + extension
    }
    for (const suffix of pageSuffixes) {
      if (!path.endsWith(suffix)) continue
      const stem = path.slice(0, path.length - suffix.length)
      yield `${stem}.md`
      if (/(?:^|\/)index$/.test(stem)) for (const page of indexPages) yield stem.slice(0, -'index'.length) + page
    }
    // `dir` is redirected to `dir/`, and keeps its fragment (RFC 9110 §10.2.2).
    const folder = isFolder ? path : `${path}/`
    for (const name of this.#indexFiles) yield folder + name
    if (fromMarkdown || pageSuffixes.length > 0) for (const page of indexPages) yield folder + page
    if (publicFolder !== undefined) yield `${publicFolder}/${path}`
  }
}
