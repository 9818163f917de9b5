import { type Base, climbs } from '../../documents/bases.js'
import { isPathRelative } from '../../documents/depth.js'
import { Linker } from '../../documents/extract.js'
import type { ScannedDocument } from '../../documents/read.js'
import { isDocumentLocal, type Reference } from '../../documents/scan.js'
import { UriError } from '../../syntax/error.js'
import { repair } from '../../uri/encode.js'
import { tryParse } from '../../whatwg/index.js'
import type { DocumentJob } from '../job.js'
import { pathOfUrl, urlOfPath } from '../site-url.js'
import { type Destination, type Server, UNKNOWN } from './destinations.js'
import type { CheckOptions, LinkFinding, Verdict } from './finding.js'
import { hasAnchor, isPlainName, nameToFind } from './fragment.js'
import { findingFor } from './report.js'
import { Names, nearAnchor, withFragment } from './suggest.js'

/** What checking any document needs to know. */
export interface CheckContext {
  readonly server: Server
  readonly options: CheckOptions
  readonly isIgnored: ((target: string) => boolean) | undefined
  /** By file, then by name: the fragments that are known to be missing, each with its near match. */
  readonly missing: ReadonlyMap<string, ReadonlyMap<string, string | undefined>>
}

/** All the references of a document that are the same up to their fragment. */
export interface Route {
  readonly destination: Destination
  /** What is wrong with all of them. */
  readonly verdict: Verdict | undefined
  readonly anchors: Destination['anchors']
  /** The destination's path, then the names that fragments want from it. */
  names: string[] | undefined
  links: number
}

/** These name classes, profiles and places to search, not files. */
const NOT_FILES = /^(?:applet\[|object\[(?:classid|codebase|archive)|head\[profile|\w+\[urn)/

/** Checks one document's links, except for fragments in other documents, which it only collects. */
export class DocumentCheck {
  readonly linker: Linker
  readonly findings: LinkFinding[] = []
  readonly routes: Route[] = []
  ignored = 0
  readonly #context: CheckContext
  readonly #job: DocumentJob
  readonly #scanned: ScannedDocument
  readonly #routesByBase = new Map<Base, Map<string, Route>>()
  #anchors: Set<string> | undefined
  #anchorNames: Names | undefined
  #warnedOfBase = false

  constructor(context: CheckContext, job: DocumentJob, scanned: ScannedDocument) {
    this.#context = context
    this.#job = job
    this.#scanned = scanned
    this.linker = new Linker(scanned, job)
  }

  run(): void {
    let base: Base | undefined
    let scope: Reference['scope']
    let routes = new Map<string, Route>()
    for (const reference of this.#scanned.scan.references) {
      if (base === undefined || reference.scope !== scope) {
        scope = reference.scope
        base = this.linker.bases.of(scope)
        routes = this.#routesByBase.get(base) ?? new Map()
        this.#routesByBase.set(base, routes)
      }
      const verdict = this.#judge(reference, base, routes)
      if (verdict !== undefined)
        this.findings.push(findingFor(this.linker, this.#scanned.source.root, reference, verdict))
    }
  }

  #judge(reference: Reference, base: Base, routes: Map<string, Route>): Verdict | undefined {
    const { kind, value } = reference
    const { text } = value
    if (kind !== 'a[href]' && (isDocumentLocal(reference) || NOT_FILES.test(kind))) return undefined
    const hash = text.indexOf('#')
    try {
      if (this.#context.isIgnored?.(base.resolve(text))) return void this.ignored++
      const route = this.#routeOf(text, hash, base, routes)
      route.links++
      if (hash === -1) return this.#once(route.verdict)
      // Resolving also tells whether the dialect allows the fragment.
      const fragment = text.slice(hash + 1)
      const name = isPlainName(fragment) ? fragment : nameToFind(base.resolve(text))
      const checkable = route.anchors === 'page' || (route.anchors === 'svg' && kind.startsWith('use['))
      const verdict = checkable && name !== undefined ? this.#judgeFragment(name, route, text, base) : undefined
      return verdict ?? this.#once(route.verdict)
    } catch (error) {
      if (!(error instanceof UriError)) throw error
      return this.#context.isIgnored?.(text) ? void this.ignored++ : unresolvable(error, text, base)
    }
  }

  #routeOf(reference: string, hash: number, base: Base, routes: Map<string, Route>): Route {
    // The "#" stays, or white space before it would be trimmed.
    const key = hash === -1 ? reference : reference.slice(0, hash + 1)
    let route = routes.get(key)
    if (route === undefined) {
      route = this.#route(key, base)
      routes.set(key, route)
      this.routes.push(route)
    }
    return route
  }

  /** One warning says enough about a document's base. */
  #once(verdict: Verdict | undefined): Verdict | undefined {
    if (verdict?.code !== 'base-elsewhere') return verdict
    if (this.#warnedOfBase) return undefined
    this.#warnedOfBase = true
    return verdict
  }

  #route(reference: string, base: Base): Route {
    const { server, options } = this.#context
    const target = base.resolve(reference)
    const climbed = climbs(reference, base)
    // With no site URL nobody knows what lies above the folder; it is not what lies in it.
    const destination = climbed && !server.site.given ? UNKNOWN : this.#request(target, reference)
    let verdict: Verdict | undefined
    if (destination.outcome === 'missing')
      verdict = { code: 'missing-target', problem: `missing target: ${destination.why}` }
    else if (climbed) verdict = { code: 'climbs', problem: 'the reference climbs above the folder' }
    else if (destination.outcome === 'external') verdict = this.#judgeBase(reference, base)
    else if (options.portable && !(isPathRelative(reference) && base.followsDocument)) {
      const what = isPathRelative(reference) ? 'base' : 'reference'
      verdict = {
        code: 'not-portable',
        problem: `the ${what} names the site's place, and would break if the folder moved`,
      }
    }
    // GitHub numbers the lines of a file's plain view.
    const anchors = options.fragments === false || reference.includes('plain=1') ? undefined : destination.anchors
    return { destination, verdict, anchors, names: undefined, links: 0 }
  }

  #request(target: string, reference: string): Destination {
    const { server } = this.#context
    const { format, document } = this.#job
    const fromMarkdown = format === 'markdown' || format === 'mdx'
    const destination = server.request(target, fromMarkdown)
    if (destination.outcome !== 'missing' || !fromMarkdown) return destination
    const page = server.host.pageFolder(document, reference)
    const asServed = page === undefined ? undefined : tryParse(reference, urlOfPath(server.site, page))
    const second = asServed && server.request(asServed.href, fromMarkdown)
    return second?.outcome === 'found' ? second : destination
  }

  #judgeBase(reference: string, base: Base): Verdict | undefined {
    if (base.source !== 'embedded' || this.#job.format !== 'html' || /^\s*(?:[a-z][a-z\d+.-]*:|\/\/)/i.test(reference))
      return undefined
    const { site } = this.#context.server
    if (pathOfUrl(site, this.linker.bases.of(undefined).resolve(reference)) === undefined) return undefined
    const remedy = site.given ? '' : '; give --site-url if that is where the folder is served'
    return {
      code: 'base-elsewhere',
      problem: `<base> sends this page's local links out of the site, unchecked${remedy}`,
    }
  }

  #judgeFragment(name: string, route: Route, reference: string, base: Base): Verdict | undefined {
    const { path } = route.destination
    // GitHub's own id for the README that it shows under a folder.
    if (name === 'readme' && (this.#job.slugs ?? 'github') === 'github' && /(?:^|\/)README\.md$/.test(path))
      return undefined
    let near: string | undefined
    if (path === this.#job.document) {
      this.#anchors ??= new Set(this.#scanned.scan.anchors)
      if (hasAnchor(this.#anchors, name)) return undefined
      this.#anchorNames ??= new Names(this.#anchors)
      near = nearAnchor(this.#anchorNames, name)
    } else {
      route.names ??= [path]
      route.names.push(name)
      const missing = this.#context.missing.get(path)
      if (!missing?.has(name)) return undefined
      near = missing.get(name)
    }
    return missingFragment(base.resolve(reference), near)
  }
}

export function missingFragment(target: string, near: string | undefined): Verdict {
  const verdict: Verdict = { code: 'missing-fragment', problem: 'missing fragment: the target has no such anchor' }
  return near === undefined ? verdict : { ...verdict, suggestion: withFragment(target, near) }
}

export function unresolvable(error: UriError, reference: string, base: Base): Verdict {
  const verdict: Verdict = { code: 'unresolvable', problem: `unresolvable reference: ${error.message}` }
  try {
    return { ...verdict, suggestion: base.resolve(repair(reference)) }
  } catch {
    return verdict
  }
}
