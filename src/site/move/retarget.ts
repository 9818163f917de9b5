import { type Base, climbs } from '../../documents/bases.js'
import { isMarkdown } from '../../documents/formats.js'
import { isDocumentLocal, type Reference } from '../../documents/scan.js'
import type { DocumentJob } from '../job.js'
import { pathOfUrl, urlOfPath } from '../site-url.js'
import type { Goal } from './goal.js'
import { canonical, headOf, placeOf, resolveHead, tailOf } from './head.js'
import { Spelling, type Style } from './spelling.js'
import { finds, isRawHtml, type Subject, type View, Views } from './views.js'

/** Where the references with one head must lead, and how to write that. */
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

/** From the start of the first segment that a template engine fills in, or a bundler or generator takes for an alias. */
const PLACEHOLDER = /^(?:@\/|~)|(?<=^|\/)[^/]*?(?:\{[{%]|<[?%]|\$\{|%[A-Z_]{3,}%)/
const OPAQUE = /^\s*[a-z][a-z\d+.-]*:(?!\/)/i

export function rewritten({ value: { text } }: Reference, aim: Aim | undefined): string {
  return aim?.head === undefined ? text : aim.head + tailOf(text)
}

/** Decides what each reference of one document must become. */
export class Retargeting {
  /** The base declarations that have been looked at. */
  readonly declarations = new Map<Reference, Aim | undefined>()
  readonly #goal: Goal
  readonly #format: DocumentJob['format']
  readonly #subject: Subject
  readonly #views: Views
  #browserViews: Views | undefined
  readonly #known = new Map<Base, Map<string, Aim | undefined>>()

  /** `path` is where the document is before the change. */
  constructor(goal: Goal, { format, dialect }: DocumentJob, encoding: string, path: string) {
    this.#goal = goal
    this.#format = format
    this.#subject = { path, encoding, isMarkdown: isMarkdown(format), declared: (base) => this.#declared(base) }
    this.#views = new Views(goal, this.#subject, dialect)
  }

  /** Undefined for a reference that reaches nothing, or that no move can affect. */
  aimOf(reference: Reference): Aim | undefined {
    const { text } = reference.value
    const base = this.#views.real.before.of(reference.scope)
    if (text.startsWith('#') && (base.source !== 'embedded' || isDocumentLocal(reference))) return undefined
    const sort = reference.kind === 'autolink' ? 'a' : this.#subject.isMarkdown && isRawHtml(reference) ? 'h' : '-'
    const key = sort + text.slice(0, headOf(text).length + 1)
    const known = this.#known.get(base) ?? new Map<string, Aim | undefined>()
    this.#known.set(base, known)
    if (!known.has(key)) known.set(key, this.#aim(reference, false))
    return known.get(key)
  }

  #declared(declaration: Reference): string {
    if (!this.declarations.has(declaration)) this.declarations.set(declaration, this.#aim(declaration, true))
    return rewritten(declaration, this.declarations.get(declaration))
  }

  /** What a strict dialect rejects, such as a name with a space, still takes a browser somewhere. */
  #viewFor(head: string, reference: Reference): View | undefined {
    const view = this.#views.for(head, reference)
    if (view !== undefined) return view
    this.#browserViews ??= new Views(this.#goal, this.#subject, 'whatwg')
    return this.#browserViews.for(head, reference)
  }

  #aim(reference: Reference, isBase: boolean): Aim | undefined {
    const { shift } = this.#goal
    const { isMarkdown } = this.#subject
    const { value, scope } = reference
    const head = headOf(value.text)
    const view = this.#viewFor(head, reference)
    if (view === undefined) return undefined
    const [oldBase, base] = [view.before.of(scope), view.after.of(scope)]
    const target = resolveHead(oldBase, head) as string
    const path = pathOfUrl(view.from, target)
    const follow = (from: string): string =>
      isBase ? shift.paths.get(from) : shift.follow(from, isMarkdown, value.text[head.length] === '#')
    const url = path === undefined ? canonical(view.to, target) : urlOfPath(view.to, follow(path))

    // A link that stayed under the root must not come to rely on `..` stopping there, or on the root's name.
    const mayClimb = path === undefined || climbs(head, oldBase)
    const accepts = (candidate: string): boolean =>
      placeOf(view.to, base, candidate) === url && (mayClimb || !climbs(candidate, base))
    const spelling = new Spelling(head)
    const form = this.#styleFor(reference, spelling, path !== undefined) ?? spelling.form
    const aim = { view, url, accepts, head: undefined }
    if (form === spelling.form && accepts(head)) return aim

    const isBroken = !finds(shift.after, url, isMarkdown)
    const left = (): Aim => ({ ...aim, url: placeOf(view.to, base, head) ?? url })
    if (isBroken && this.#wasMended(head, reference)) return left()
    const placeholder = isBroken ? head.search(PLACEHOLDER) : -1
    const kept = placeholder === -1 ? '' : head.slice(placeholder)
    // What comes before a placeholder can be rewritten, but one at the start may stand for anything.
    for (const candidate of kept === head && kept !== '' ? [] : spelling.alternatives(url, base.url, target, form)) {
      if (candidate.endsWith(kept) && accepts(candidate)) return candidate === head ? aim : { ...aim, head: candidate }
    }
    if (kept !== '') return { ...left(), excuse: 'it holds a template placeholder or an alias' }
    // Checking the plan will refuse it.
    return { ...aim, head }
  }

  /** Whether, after a move by other means, it works as it stands. */
  #wasMended(head: string, { scope }: Reference): boolean {
    const { shift, alreadyMoved } = this.#goal
    const base = this.#views.real.after.of(scope)
    return alreadyMoved && !climbs(head, base) && finds(shift.after, resolveHead(base, head), this.#subject.isMarkdown)
  }

  /** The form that `rewrite` wants of a reference, if it is one that can take another. */
  #styleFor({ kind, value, scope }: Reference, { form }: Spelling, local: boolean): Style | undefined {
    const { style, shift } = this.#goal
    if (style === undefined || headOf(value.text).trim() === '' || OPAQUE.test(value.text)) return undefined
    if (style === 'absolute') return local || form !== 'scheme-relative' ? style : undefined
    // An autolink, a sitemap and a feed are read where no base is known.
    const isPage =
      this.#format === 'xml' ? /\.(?:svg|xht(?:ml)?)$/i.test(this.#subject.path) : this.#format !== 'sitemap'
    if (kind === 'autolink' || (!isPage && form === 'absolute')) return undefined
    if (climbs(value.text, this.#views.real.before.of(scope))) return shift.before.site.given ? style : undefined
    return local ? style : undefined
  }
}
