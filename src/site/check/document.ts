import type { Base } from '../../documents/bases.js'
import { Linker } from '../../documents/extract.js'
import type { ScannedDocument } from '../../documents/read.js'
import { isDocumentLocal, type Reference } from '../../documents/scan.js'
import { UriError } from '../../syntax/error.js'
import { repair } from '../../uri/encode.js'
import type { DocumentJob } from '../job.js'
import type { Server } from '../server.js'
import type { CheckOptions, LinkFinding, Verdict } from './finding.js'
import { anchorsIn, hasAnchor, isPlainName, nameToFind } from './fragment.js'
import { findingFor } from './report.js'
import { type Route, Router } from './routes.js'
import { Names, nearAnchor, withFragment } from './suggest.js'

/** What checking any document needs to know. */
export interface CheckContext {
  readonly server: Server
  readonly options: CheckOptions
  readonly isIgnored: ((target: string) => boolean) | undefined
  /** In a second reading: by file, then by name, the fragments found to be missing, each with its near match. */
  readonly missing: ReadonlyMap<string, ReadonlyMap<string, string | undefined>> | undefined
  /** Those names alone. A reference that plainly has another needs no second look. */
  readonly missingNames: ReadonlySet<string> | undefined
}

/** These name classes, profiles and places to search, not files. */
const NOT_FILES = /^(?:applet\[|object\[(?:classid|codebase|archive)|head\[profile|\w+\[urn)/

function mayWant(names: ReadonlySet<string>, references: readonly Reference[]): Reference[] {
  return references.filter(({ value: { text } }) => {
    const fragment = text.slice(text.indexOf('#') + 1)
    return fragment !== text && (names.has(fragment) || !isPlainName(fragment))
  })
}

/** Checks one document's links, except for fragments in other documents, which it only collects. */
export class DocumentCheck {
  readonly linker: Linker
  readonly router: Router
  readonly findings: LinkFinding[] = []
  ignored = 0
  readonly #context: CheckContext
  readonly #job: DocumentJob
  readonly #scanned: ScannedDocument
  #anchors: Set<string> | undefined
  #anchorNames: Names | undefined
  #warnedOfBase = false

  constructor(context: CheckContext, job: DocumentJob, scanned: ScannedDocument) {
    this.#context = context
    this.#job = job
    this.#scanned = scanned
    this.linker = new Linker(scanned, job)
    this.router = new Router(context.server, context.options, job, this.linker.bases.of(undefined))
  }

  run(): void {
    let base: Base | undefined
    let scope: Reference['scope']
    const { references } = this.#scanned.scan
    const { missingNames } = this.#context
    for (const reference of missingNames ? mayWant(missingNames, references) : references) {
      if (base === undefined || reference.scope !== scope) {
        scope = reference.scope
        base = this.linker.bases.of(scope)
      }
      const verdict = this.#judge(reference, base)
      if (verdict !== undefined)
        this.findings.push(findingFor(this.linker, this.#scanned.source.root, reference, verdict))
    }
  }

  #judge(reference: Reference, base: Base): Verdict | undefined {
    const { kind, value } = reference
    const { text } = value
    if (kind !== 'a[href]' && (isDocumentLocal(reference) || NOT_FILES.test(kind))) return undefined
    const hash = text.indexOf('#')
    try {
      if (this.#context.isIgnored?.(base.resolve(text))) return void this.ignored++
      const route = this.router.take(text, hash, base)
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

  /** One warning says enough about a document's base. */
  #once(verdict: Verdict | undefined): Verdict | undefined {
    if (verdict?.code !== 'base-elsewhere') return verdict
    if (this.#warnedOfBase) return undefined
    this.#warnedOfBase = true
    return verdict
  }

  #judgeFragment(name: string, route: Route, reference: string, base: Base): Verdict | undefined {
    const { path } = route.destination
    let near: string | undefined
    if (path === this.#job.document) {
      this.#anchors ??= new Set(anchorsIn(this.#scanned, this.#job))
      if (hasAnchor(this.#anchors, name)) return undefined
      this.#anchorNames ??= new Names(this.#anchors)
      near = nearAnchor(this.#anchorNames, name)
    } else {
      route.names ??= [path]
      route.names.push(name)
      const missing = this.#context.missing?.get(path)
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
