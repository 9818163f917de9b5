import { recompose, split } from './components.js'
import type { Explanation } from './explanation.js'
import { Recorder, type Sections } from './recorder.js'
import { analyseBase, type ResolveOptions } from './resolve.js'
import { transform } from './transform.js'
import { assertReference } from './validate.js'

const SECTIONS: Sections = {
  classify: 'RFC 3986 §5.2.2',
  'ignore-scheme': 'RFC 3986 §5.2.2',
  inherit: 'RFC 3986 §5.2.2',
  merge: 'RFC 3986 §5.2.3',
  recompose: 'RFC 3986 §5.3',
  otherwise: 'RFC 3986 §5.2.4',
}

/**
 * Resolves as `resolve` does, and returns each step and the source of each component (RFC 3986 §5.2).
 *
 * @throws {UriError} if either is invalid, or the base is relative.
 * @example explain('../../g', 'http://a/b/c').excessParents // 1
 */
export function explain(reference: string, base: string, options?: ResolveOptions): Explanation {
  const { components } = analyseBase(base)
  assertReference(reference)
  const recorder = new Recorder('rfc3986', SECTIONS)
  const target = transform(split(reference), components, options?.strict ?? true, recorder)
  return recorder.finish({ reference, base, target: recompose(target) }, components, target)
}
