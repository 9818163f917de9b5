import { type Base, climbs } from '../../documents/bases.js'
import { ascent, isPathRelative } from '../../documents/depth.js'
import { isMarkdown } from '../../documents/formats.js'
import { tryParse } from '../../whatwg/index.js'
import type { DocumentJob } from '../job.js'
import { type Destination, type Server, UNKNOWN } from '../server.js'
import { pathOfUrl, urlOfPath } from '../site-url.js'
import type { CheckOptions, Verdict } from './finding.js'

/** GitHub numbers the lines of a file's plain view. */
const PLAIN_VIEW = /[?&]plain=1[&#]/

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

/** Finds where one document's references lead. */
export class Router {
  readonly routes: Route[] = []
  readonly #server: Server
  readonly #options: CheckOptions
  readonly #job: DocumentJob
  readonly #ownBase: Base
  readonly #fromMarkdown: boolean
  readonly #byBase = new Map<Base, Map<string, Route>>()
  #base: Base | undefined
  #known = new Map<string, Route>()

  /** `ownBase` is the document's base where it declares none. */
  constructor(server: Server, options: CheckOptions, job: DocumentJob, ownBase: Base) {
    this.#server = server
    this.#options = options
    this.#job = job
    this.#ownBase = ownBase
    this.#fromMarkdown = isMarkdown(job.format)
  }

  /** Counts a link on its route. `hash` is the index of its `#`, or -1. */
  take(reference: string, hash: number, base: Base): Route {
    if (base !== this.#base) {
      this.#base = base
      this.#known = this.#byBase.get(base) ?? new Map()
      this.#byBase.set(base, this.#known)
    }
    // The "#" stays, or white space before it would be trimmed.
    const key = hash === -1 ? reference : reference.slice(0, hash + 1)
    let route = this.#known.get(key)
    if (route === undefined) {
      route = this.#find(key, base)
      this.#known.set(key, route)
      this.routes.push(route)
    }
    route.links++
    return route
  }

  #find(reference: string, base: Base): Route {
    const target = base.resolve(reference)
    let climbed = climbs(reference, base)
    // With no site URL nobody knows what lies above the folder; it is not what lies in it.
    let destination = climbed && !this.#server.site.given ? UNKNOWN : this.#server.request(target, this.#fromMarkdown)
    const asServed = this.#fromMarkdown && (climbed || destination.outcome === 'missing') && this.#asServed(reference)
    if (asServed) [destination, climbed] = [asServed, false]
    let verdict: Verdict | undefined
    if (destination.outcome === 'missing')
      verdict = { code: 'missing-target', problem: `missing target: ${destination.why}` }
    else if (climbed) verdict = { code: 'climbs', problem: 'the reference climbs above the folder' }
    else if (destination.outcome === 'external') verdict = this.#judgeBase(reference, base)
    else if (this.#options.portable && !(isPathRelative(reference) && base.followsDocument)) {
      const what = isPathRelative(reference) ? 'base' : 'reference'
      verdict = {
        code: 'not-portable',
        problem: `the ${what} names the site's place, and would break if the folder moved`,
      }
    }
    const anchors = this.#options.fragments === false || PLAIN_VIEW.test(reference) ? undefined : destination.anchors
    return { destination, verdict, anchors, names: undefined, links: 0 }
  }

  /** What a reference finds from the folder at which a generator serves the page, if anything. */
  #asServed(reference: string): Destination | undefined {
    const { host, site } = this.#server
    const page = host.pageFolder(this.#job.document, reference)
    if (page === undefined || ascent(reference) >= page.split('/').length) return undefined
    const destination = this.#server.request(tryParse(reference, urlOfPath(site, page))?.href ?? '', true)
    return destination.outcome === 'found' ? destination : undefined
  }

  #judgeBase(reference: string, base: Base): Verdict | undefined {
    const namesHost = /^\s*(?:[a-z][a-z\d+.-]*:|\/\/)/i
    if (base.source !== 'embedded' || this.#job.format !== 'html' || namesHost.test(reference)) return undefined
    const { site } = this.#server
    if (pathOfUrl(site, this.#ownBase.resolve(reference)) === undefined) return undefined
    const remedy = site.given ? '' : '; give --site-url if that is where the folder is served'
    return {
      code: 'base-elsewhere',
      problem: `<base> sends this page's local links out of the site, unchecked${remedy}`,
    }
  }
}
