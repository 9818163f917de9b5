import { hasAnchor } from './fragment.js'
import { Names, nearAnchor } from './suggest.js'
import { type CheckedDocument, SEPARATOR } from './task.js'

export interface MissingFragments {
  /** By file, then by name, each with its near match. */
  readonly missing: Map<string, Map<string, string | undefined>>
  /** The documents that link to any of them. */
  readonly sources: Set<string>
}

/** Looks up the fragments that documents want from each other. One file's anchors are unpacked at a time. */
export function findMissingFragments(
  documents: Iterable<CheckedDocument>,
  anchorsOf: (path: string) => string[] | undefined,
): MissingFragments {
  const wanted = new Map<string, [source: string, joined: string][]>()
  for (const { document, fragments } of documents) {
    for (const joined of fragments) {
      const path = joined.slice(0, joined.indexOf(SEPARATOR))
      const requests = wanted.get(path) ?? []
      if (requests.push([document, joined]) === 1) wanted.set(path, requests)
    }
  }

  const result: MissingFragments = { missing: new Map(), sources: new Set() }
  for (const [path, requests] of wanted) {
    const list = anchorsOf(path)
    if (list === undefined) continue
    const anchors = new Set(list)
    const missing = new Map<string, string | undefined>()
    let names: Names | undefined
    for (const [source, joined] of requests) {
      for (let start = path.length + 1; start > 0; ) {
        const end = joined.indexOf(SEPARATOR, start)
        const name = joined.slice(start, end === -1 ? joined.length : end)
        start = end + 1
        if (hasAnchor(anchors, name)) continue
        names ??= new Names(anchors)
        if (!missing.has(name)) missing.set(name, nearAnchor(names, name))
        result.sources.add(source)
      }
    }
    if (missing.size > 0) result.missing.set(path, missing)
  }
  return result
}
