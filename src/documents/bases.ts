import { type BaseSource, selectBase } from '../uri/base.js'
import { ascent, depthBelow, isPathRelative } from './depth.js'
import { DIALECTS, type Dialect, type Resolver } from './dialects.js'
import type { Reference, Scope } from './scan.js'

/** Where a document stands when nothing says otherwise (RFC 3986 §5.1.4). The name can never resolve (RFC 2606). */
export const DEFAULT_BASE = 'https://site.invalid/'

const HAS_SCHEME = /^[\0- ]*[a-z][a-z\d+.-]*:/i

/** What is known of a document from outside it. */
export interface BaseOptions {
  /** The retrieval URI (RFC 3986 §5.1.3). */
  url?: string
  /** Bases given by the entities that enclose it, innermost first (§5.1.2). */
  encapsulating?: readonly string[]
  /** The last resort (§5.1.4). Default: `https://site.invalid/`. */
  defaultBase?: string
  /** The URL of the site's folder. Links whose `..` leads above it are marked `climbs`. */
  siteUrl?: string
  /** Default: `whatwg`, which is where a browser would go. */
  dialect?: Dialect
}

/** The base in force in one scope. */
export interface Base {
  readonly url: string
  readonly source: BaseSource
  readonly resolve: Resolver
  /** Folders below the site's own; negative if the declared base itself climbed out of it. */
  readonly depth: number
  /** Whether it moves when the document does: it is the document's own URL, or declared relative to that. */
  readonly followsDocument: boolean
}

/** A base that was declared but cannot be used. `declaration` is set if the document itself declares it. */
export interface RefusedBase {
  readonly declaration: Reference | undefined
  readonly reason: string
}

/** Works out the base of each scope of one document, once. */
export class Bases {
  readonly refused: RefusedBase[] = []
  readonly #options: BaseOptions
  readonly #encoding: string
  readonly #declared: (declaration: Reference) => string
  readonly #outermost: Base
  #lastResolver: { base: string; resolve: Resolver } | undefined
  #known: Map<Scope, Base> | undefined

  /** `declared` gives what a declaration says, for asking what the bases would be after an edit. */
  constructor(
    options: BaseOptions,
    encoding: string,
    declared = (declaration: Reference): string => declaration.value.text,
  ) {
    this.#declared = declared
    this.#options = options
    this.#encoding = encoding
    const { base, source } = this.#plainOutermost() ?? this.#selectOutermost()
    this.#outermost = this.#base(base, source, false, true)
  }

  /** The usual case: there is one candidate, and it is written as a browser would write it. */
  #plainOutermost(): { base: string; source: BaseSource } | undefined {
    const { url, encapsulating, defaultBase, dialect = 'whatwg' } = this.#options
    if (dialect !== 'whatwg' || encapsulating?.length || (url !== undefined && defaultBase !== undefined))
      return undefined
    const base = url ?? defaultBase ?? DEFAULT_BASE
    try {
      if (this.#resolver(base)('#') !== `${base}#`) return undefined
      return { base, source: url === undefined ? 'default' : 'retrieval' }
    } catch {
      return undefined
    }
  }

  #selectOutermost(): { base: string; source: BaseSource } {
    const { url: retrieval, encapsulating, defaultBase = DEFAULT_BASE } = this.#options
    const { base, source, passedOver } = this.#select({ retrieval, encapsulating, default: defaultBase })
    for (const { source, reason } of passedOver) {
      this.refused.push({ declaration: undefined, reason: `the ${source} base was passed over: ${reason}` })
    }
    if (retrieval !== undefined && !HAS_SCHEME.test(retrieval)) {
      this.refused.push({
        declaration: undefined,
        reason: 'the retrieval URI is not absolute; the default base completes it',
      })
    }
    return { base, source }
  }

  of(scope: Scope | undefined): Base {
    if (scope === undefined || (scope.base === undefined && scope.parent === undefined)) return this.#outermost
    this.#known ??= new Map()
    let base = this.#known.get(scope)
    if (base === undefined) {
      base = this.of(scope.parent)
      if (scope.base !== undefined) base = this.#embed(scope.base, base)
      this.#known.set(scope, base)
    }
    return base
  }

  #embed(declaration: Reference, outer: Base): Base {
    const embedded = this.#declared(declaration)
    const { base, passedOver } = this.#select({ embedded, retrieval: outer.url })
    // HTML §4.2.3, frozen base URL.
    const forbidden = declaration.kind === 'base[href]' && /^(?:data|javascript):/i.test(base)
    const reason = forbidden ? 'a data: or javascript: URL cannot be a base' : passedOver[0]?.reason
    const follows = outer.followsDocument && isPathRelative(embedded)
    if (reason === undefined) return this.#base(base, 'embedded', climbs(embedded, outer), follows)
    this.refused.push({ declaration, reason: `${declaration.kind} was passed over: ${reason}` })
    return outer
  }

  #select(candidates: Parameters<typeof selectBase>[0]): ReturnType<typeof selectBase> {
    return selectBase(candidates, { resolve: (reference, base) => this.#resolver(base)(reference) })
  }

  #resolver(base: string): Resolver {
    // Selecting a base and then using it ask for the same resolver.
    if (this.#lastResolver?.base !== base) {
      this.#lastResolver = { base, resolve: DIALECTS[this.#options.dialect ?? 'whatwg'](base, this.#encoding) }
    }
    return this.#lastResolver.resolve
  }

  #base(url: string, source: BaseSource, climbed: boolean, followsDocument: boolean): Base {
    const { siteUrl } = this.#options
    const depth = climbed ? -1 : siteUrl === undefined ? Number.POSITIVE_INFINITY : depthBelow(siteUrl, url)
    return { url, source, resolve: this.#resolver(url), depth, followsDocument }
  }
}

/** Whether a reference leads above the site's folder, if only on the way. */
export function climbs(reference: string, { depth }: Base): boolean {
  if (depth < 0) return isPathRelative(reference)
  return depth !== Number.POSITIVE_INFINITY && reference.length > 1 && reference[0] !== '#' && ascent(reference) > depth
}
