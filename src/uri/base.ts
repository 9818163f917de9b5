import { UriError } from '../syntax/error.js'
import { withoutFragment } from './components.js'
import { fault } from './grammar.js'
import { resolve as resolveRfc3986 } from './resolve.js'

/** Where a base came from: RFC 3986 §5.1.1 to §5.1.4, in order of precedence. */
export type BaseSource = 'embedded' | 'encapsulating' | 'retrieval' | 'default'

export interface BaseCandidates {
  /** What the content declares, such as `<base href>`. */
  readonly embedded?: string
  /** What the enclosing messages or archives declare, innermost first. */
  readonly encapsulating?: readonly string[]
  /** Where the document was retrieved from, after any redirects. */
  readonly retrieval?: string
  /** The application's last resort. */
  readonly default?: string
}

export interface SelectBaseOptions {
  /** The dialect's `resolve`, which then judges every candidate. It refuses one by throwing a `UriError`. */
  readonly resolve?: (reference: string, base: string) => string
}

export interface PassedOver {
  readonly source: BaseSource
  readonly candidate: string
  readonly reason: string
}

export interface SelectedBase {
  /** Absolute, and without a fragment. */
  readonly base: string
  readonly source: BaseSource
  /** The candidates that could not be used, in order of precedence. */
  readonly passedOver: readonly PassedOver[]
}

/**
 * Chooses the base of a document (RFC 3986 §5.1). A relative candidate resolves against the next usable one.
 *
 * @throws {UriError} if no candidate can be used.
 * @example selectBase({ embedded: '../v2/', retrieval: 'http://a/v1/x' }).base // 'http://a/v2/'
 */
export function selectBase(candidates: BaseCandidates, options?: SelectBaseOptions): SelectedBase {
  const resolve = options?.resolve ?? resolveRfc3986
  const passedOver: PassedOver[] = []
  let selected: { base: string; source: BaseSource } | undefined

  function consider(source: BaseSource, candidate: string | undefined): void {
    if (candidate === undefined) return
    try {
      // Every dialect resolves `#` against any absolute base, even an opaque one such as `about:blank`.
      const absolute = selected === undefined ? resolve('#', candidate) : candidate
      selected = { base: withoutFragment(resolve(absolute, selected?.base ?? absolute)), source }
    } catch (error) {
      if (!(error instanceof UriError)) throw error
      passedOver.push({ source, candidate, reason: error.message })
    }
  }

  // From the outside in, so that each layer has the base that encloses it.
  consider('default', candidates.default)
  consider('retrieval', candidates.retrieval)
  for (const candidate of candidates.encapsulating?.toReversed() ?? []) consider('encapsulating', candidate)
  consider('embedded', candidates.embedded)
  passedOver.reverse()

  if (selected !== undefined) return { base: selected.base, source: selected.source, passedOver }
  const [first] = passedOver
  const cause = first === undefined ? 'none was given' : `the ${first.source} one was refused: ${first.reason}`
  const reason = `there is no usable base, as ${cause}; give an absolute retrieval URI or default`
  throw new UriError(fault('missing-base', reason, 0, '5.1'), first?.candidate ?? '')
}
