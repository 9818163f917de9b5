import { type BaseOptions, Bases, climbs } from '../../documents/bases.js'
import type { Dialect } from '../../documents/dialects.js'
import type { Reference, Scope } from '../../documents/scan.js'
import type { Server } from '../server.js'
import { parseSiteUrl, pathOfUrl, type SiteUrl, urlOfPath } from '../site-url.js'
import type { Goal } from './goal.js'
import { resolveHead } from './head.js'

/** One way to see where a document is, before and after. */
export interface View {
  readonly from: SiteUrl
  readonly to: SiteUrl
  readonly before: Bases
  readonly after: Bases
  readonly afterOptions: BaseOptions
}

/** A document as it is before the change. */
export interface Subject {
  readonly path: string
  readonly encoding: string
  readonly isMarkdown: boolean
  /** What one of its base declarations will say. */
  readonly declared: (declaration: Reference) => string
}

const MAX_ASCENT = 64

export function deepSiteUrl(site: SiteUrl, folderName: string): SiteUrl {
  // Where the site URL does not say what the folder is called, the file system does.
  const path = site.path === '/' ? `${folderName}/` : site.path.slice(1)
  return parseSiteUrl(urlOfPath(parseSiteUrl(`https://deep.invalid/${'%01/'.repeat(MAX_ASCENT)}`), path))
}

export const isRawHtml = ({ kind }: { kind: string }): boolean => /[[(]/.test(kind)

export function finds(server: Server, url: string | undefined, fromMarkdown: boolean): boolean {
  return url !== undefined && server.request(url, fromMarkdown).outcome === 'found'
}

/** Chooses the place from which each reference of a document is meant to be read. */
export class Views {
  /** From the file's own URL. */
  readonly real: View
  readonly #goal: Goal
  readonly #subject: Subject
  readonly #dialect: Dialect | undefined
  #deep: View | undefined

  constructor(goal: Goal, subject: Subject, dialect: Dialect | undefined) {
    this.#goal = goal
    this.#subject = subject
    this.#dialect = dialect
    this.real = this.#view(goal.shift.before.site, goal.shift.after.site)
  }

  /** Undefined if the head cannot be resolved. */
  for(head: string, reference: Reference): View | undefined {
    const { shift, deepSite } = this.#goal
    const { before } = shift
    const { isMarkdown } = this.#subject
    const { scope } = reference
    const base = this.real.before.of(scope)
    const target = resolveHead(base, head)
    if (target === undefined) return undefined
    const climbed = climbs(head, base)
    const path = pathOfUrl(before.site, target)
    if (isMarkdown && before.host.generator.directoryUrls) {
      // The generator adjusts only a Markdown link that names a source file. A browser resolves the rest.
      const adjusted = !climbed && !isRawHtml(reference) && path !== undefined && before.files.kindOf(path) === 'file'
      const served = adjusted ? undefined : this.#served(head, scope)
      if (served !== undefined) return served
    }
    if (deepSite === undefined || !climbed) return this.real
    // A browser stops `..` at the origin's root, and may so find a file that is now moving.
    if (before.site.given && path !== undefined && shift.follow(path, isMarkdown, true) !== path) return this.real
    this.#deep ??= this.#view(deepSite, deepSite)
    return this.#deep
  }

  /** From the folder URL at which a generator serves the page, if the head finds something from there. */
  #served(head: string, scope: Scope | undefined): View | undefined {
    const { before, after } = this.#goal.shift
    const view = this.#view(before.site, after.site, (path) => before.host.pageFolder(path, head) ?? path)
    const base = view.before.of(scope)
    return !climbs(head, base) && finds(before, resolveHead(base, head), true) ? view : undefined
  }

  #view(from: SiteUrl, to: SiteUrl, servedAt = (path: string): string => path): View {
    const { path, encoding, declared } = this.#subject
    const at = (site: SiteUrl, file: string): BaseOptions => ({
      dialect: this.#dialect,
      url: urlOfPath(site, servedAt(file)),
      siteUrl: site.href,
    })
    const afterOptions = at(to, this.#goal.shift.paths.get(path))
    const before = new Bases(at(from, path), encoding)
    return { from, to, before, after: new Bases(afterOptions, encoding, declared), afterOptions }
  }
}
