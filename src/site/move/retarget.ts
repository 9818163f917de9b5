import { type Base, type BaseOptions, Bases, climbs } from '../../documents/bases.js'
import { isMarkdown } from '../../documents/formats.js'
import type { ScannedDocument } from '../../documents/read.js'
import { isDocumentLocal, type Reference } from '../../documents/scan.js'
import { UriError } from '../../syntax/error.js'
import type { DocumentJob } from '../job.js'
import type { Server } from '../server.js'
import { parseSiteUrl, pathOfUrl, type SiteUrl, urlOfPath } from '../site-url.js'
import type { Shift } from './shift.js'
import { Spelling, type Style } from './spelling.js'

/** What planning any document needs to know. */
export interface Goal {
  readonly shift: Shift
  readonly style: Style | undefined
  /** The site as if it lay far below the root of its origin, where `..` always has somewhere to go. Only for moves. */
  readonly deepSite: SiteUrl | undefined
  /** Whether the files have moved already, so that some links may have been mended by hand. */
  readonly alreadyMoved: boolean
}

/** One way to see where a document is, before and after. */
export interface View {
  readonly from: SiteUrl
  readonly to: SiteUrl
  readonly before: Bases
  readonly after: Bases
  readonly afterOptions: BaseOptions
}

/** Where the references that are alike up to their query or fragment must lead, and how to write that. */
export interface Aim {
  readonly view: View
  /** In canonical form. */
  readonly url: string
  /** Undefined if it needs no change. */
  readonly head: string | undefined
  /** Whether another way to write it would do as well. */
  readonly accepts: (head: string) => boolean
  /** Why it was left as it is, though it should have changed. */
  readonly excuse?: string
}

const PLACEHOLDER = /\{[{%]|<[?%]|\$\{/
const MAX_ASCENT = 64

export function deepSiteUrl(site: SiteUrl, folderName: string): SiteUrl {
  // Where the site URL does not say what the folder is called, the file system does.
  const path = site.path === '/' ? `${folderName}/` : site.path.slice(1)
  return parseSiteUrl(urlOfPath(parseSiteUrl(`https://deep.invalid/${'%01/'.repeat(MAX_ASCENT)}`), path))
}

/** Where a reference's query or fragment starts, or else its trailing white space. */
export function headLength(reference: string): number {
  const mark = reference.search(/[?#]/)
  return mark === -1 ? reference.trimEnd().length : mark
}

/** One spelling for each place, without query and fragment. */
export function canonical(site: SiteUrl, target: string): string {
  const path = pathOfUrl(site, target)
  return path === undefined ? target.slice(0, headLength(target)) : urlOfPath(site, path)
}

export function tryResolve(base: Base, reference: string): string | undefined {
  try {
    return base.resolve(reference)
  } catch (error) {
    if (error instanceof UriError) return undefined
    throw error
  }
}

/** Decides what each reference of one document must become. */
export class Retargeting {
  /** The base declarations that have been looked at. */
  readonly declarations = new Map<Reference, Aim | undefined>()
  readonly #goal: Goal
  readonly #job: DocumentJob
  readonly #encoding: string
  readonly #path: string
  readonly #fromMarkdown: boolean
  readonly #real: View
  #deep: View | undefined
  readonly #known = new Map<Base, Map<string, Aim | undefined>>()

  /** `path` is where the document is before the change. */
  constructor(goal: Goal, job: DocumentJob, scanned: ScannedDocument, path: string) {
    this.#goal = goal
    this.#job = job
    this.#encoding = scanned.source.encoding
    this.#path = path
    this.#fromMarkdown = isMarkdown(job.format)
    this.#real = this.#view(goal.shift.before.site, goal.shift.after.site, path, goal.shift.paths.get(path))
  }

  /** Undefined for a reference that reaches nothing, or that no move can affect. */
  aimOf(reference: Reference): Aim | undefined {
    const { text } = reference.value
    const base = this.#real.before.of(reference.scope)
    if (text.startsWith('#') && (base.source !== 'embedded' || isDocumentLocal(reference))) return undefined
    const key = text.slice(0, headLength(text) + 1) + (reference.kind === 'autolink' ? '#!' : '')
    const known = this.#known.get(base) ?? new Map<string, Aim | undefined>()
    this.#known.set(base, known)
    if (!known.has(key)) known.set(key, this.#aim(reference, false))
    return known.get(key)
  }

  #declared(declaration: Reference): string {
    if (!this.declarations.has(declaration)) this.declarations.set(declaration, this.#aim(declaration, true))
    return rewritten(declaration, this.declarations.get(declaration))
  }

  #view(from: SiteUrl, to: SiteUrl, path: string, moved: string): View {
    const { dialect } = this.#job
    const afterOptions = { dialect, url: urlOfPath(to, moved), siteUrl: to.href }
    const before = new Bases({ dialect, url: urlOfPath(from, path), siteUrl: from.href }, this.#encoding)
    const after = new Bases(afterOptions, this.#encoding, (declaration) => this.#declared(declaration))
    return { from, to, before, after, afterOptions }
  }

  #viewFor(reference: Reference, probe: string, target: string): View {
    const { shift, deepSite } = this.#goal
    const { before, paths } = shift
    const climbed = climbs(probe, this.#real.before.of(reference.scope))
    if (this.#fromMarkdown && before.host.generator.directoryUrls && (climbed || !this.#finds(before, target))) {
      const [page, moved] = [this.#path, paths.get(this.#path)].map(
        (path) => before.host.pageFolder(path, probe) ?? path,
      )
      const served = this.#view(before.site, shift.after.site, page as string, moved as string)
      const base = served.before.of(reference.scope)
      if (!climbs(probe, base) && this.#finds(before, tryResolve(base, probe))) return served
    }
    if (deepSite === undefined || !climbed) return this.#real
    // A browser stops `..` at the origin's root, and may so find a file that is now moving.
    const path = before.site.given ? pathOfUrl(before.site, target) : undefined
    if (path !== undefined && shift.follow(path, this.#fromMarkdown, true) !== path) return this.#real
    this.#deep ??= this.#view(deepSite, deepSite, this.#path, paths.get(this.#path))
    return this.#deep
  }

  #finds(server: Server, url: string | undefined): boolean {
    return url !== undefined && server.request(url, this.#fromMarkdown).outcome === 'found'
  }

  #aim(reference: Reference, isBase: boolean): Aim | undefined {
    const { shift, alreadyMoved } = this.#goal
    const { text } = reference.value
    const head = text.slice(0, headLength(text))
    // The query and fragment never change. A "#" keeps white space before them from being trimmed.
    const probe = `${head}#`
    const realTarget = tryResolve(this.#real.before.of(reference.scope), probe)
    if (realTarget === undefined) return undefined
    const view = this.#viewFor(reference, probe, realTarget)
    const target = view.before.of(reference.scope).resolve(probe)
    const path = pathOfUrl(view.from, target)
    const follow = (from: string): string =>
      isBase ? shift.paths.get(from) : shift.follow(from, this.#fromMarkdown, text[head.length] === '#')
    const url = path === undefined ? canonical(view.to, target) : urlOfPath(view.to, follow(path))

    const base = view.after.of(reference.scope)
    const leadsTo = (candidate: string): string | undefined => {
      const reached = tryResolve(base, `${candidate}#`)
      return reached && canonical(view.to, reached)
    }
    const accepts = (candidate: string): boolean => leadsTo(candidate) === url
    const spelling = new Spelling(head)
    const form = this.#styleFor(reference, head, spelling, path !== undefined) ?? spelling.form
    const unchanged = leadsTo(head)
    if (unchanged === url && form === spelling.form) return { view, url, accepts, head: undefined }

    if (!this.#finds(shift.after, url)) {
      const stays = { view, url: unchanged ?? url, accepts, head: undefined }
      const now = this.#real.after.of(reference.scope)
      if (alreadyMoved && !climbs(probe, now) && this.#finds(shift.after, tryResolve(now, probe))) return stays
      if (PLACEHOLDER.test(head)) return { ...stays, excuse: 'it holds a template placeholder' }
    }
    for (const candidate of spelling.alternatives(url, base.url, target, form)) {
      if (accepts(candidate)) return { view, url, accepts, head: candidate === head ? undefined : candidate }
    }
    // Checking the plan will refuse it.
    return { view, url, accepts, head }
  }

  /** The form that `rewrite` wants of a reference, if it is one that can take another. */
  #styleFor({ kind, value, scope }: Reference, head: string, { form }: Spelling, local: boolean): Style | undefined {
    const { style, shift } = this.#goal
    if (style === undefined || head.trim() === '' || /^\s*[a-z][a-z\d+.-]*:(?!\/)/i.test(head)) return undefined
    if (style === 'absolute') return local || form !== 'scheme-relative' ? style : undefined
    // An autolink, a sitemap and a feed are read where no base is known.
    const isPage =
      this.#job.format === 'xml' ? /\.(?:svg|xht(?:ml)?)$/i.test(this.#path) : this.#job.format !== 'sitemap'
    if (kind === 'autolink' || (!isPage && form === 'absolute')) return undefined
    if (climbs(value.text, this.#real.before.of(scope))) return shift.before.site.given ? style : undefined
    return local ? style : undefined
  }
}

export function rewritten({ value: { text } }: Reference, aim: Aim | undefined): string {
  return aim?.head === undefined ? text : aim.head + text.slice(headLength(text))
}
