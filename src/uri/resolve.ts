import { BASIC_UCSCHAR, HEXDIG, PATH, SEGMENT_NC } from '../syntax/characters.js'
import { UriError } from '../syntax/error.js'
import { DOT, SLASH, slashBefore } from '../syntax/scan.js'
import { COMMON_QUERY, COMMON_SCHEME, COMMON_TAIL, commonAuthority, runOf } from './common.js'
import { type Components, recompose, split, withoutFragment } from './components.js'
import { fault } from './grammar.js'
import { hasDotSegment, transform } from './transform.js'
import { assertReference, uriFault } from './validate.js'

export interface ResolveOptions {
  /** With `false`, `http:g` against an `http` base reads as `g`, as older parsers had it (RFC 3986 §5.2.2). */
  readonly strict?: boolean
}

/** A base, checked and cut once for all the references that use it. */
interface Base {
  readonly text: string
  readonly components: Components
  /** The base without its fragment. */
  readonly document: string
  /** The index of the path's first slash; -1 unless the base has an authority and a path without dot segments. */
  readonly root: number
  /** The index of the path's last slash, once a reference has needed it. */
  lastSlash: number | undefined
}

/** Throws unless `text` is an absolute IRI. */
export function analyseBase(text: string): Base {
  const found = uriFault(text, true)
  if (found?.code === 'missing-scheme') {
    const reason = 'a base must be absolute; start it with a scheme, such as https:'
    throw new UriError(fault('relative-base', reason, 0, '5.1'), text)
  }
  if (found !== undefined) throw new UriError({ ...found, reason: `in the base, ${found.reason}` }, text)
  const components = split(text)
  const { scheme = '', authority, path, fragment } = components
  const plain = authority !== undefined && path !== '' && !hasDotSegment(path)
  return {
    text,
    components,
    document: fragment === undefined ? text : withoutFragment(text),
    root: plain ? scheme.length + '://'.length + authority.length : -1,
    lastSlash: undefined,
  }
}

// The fast path knows valid references in which no segment starts with a dot, after any leading `../`.
const UNDOTTED = `[${/* @__PURE__ */ PATH.replace('.', '')}${BASIC_UCSCHAR}]*`
const REST = `${UNDOTTED}(?:(?:(?<!/)\\.|%[${HEXDIG}]{2})${UNDOTTED}){0,256}${COMMON_TAIL}`
const FIRST_SEGMENT = `${/* @__PURE__ */ runOf(SEGMENT_NC)}(?![^/?#])`
const FRAGMENT = /* @__PURE__ */ new RegExp(`^#${COMMON_QUERY}$`)
const ABSOLUTE_PATH = /* @__PURE__ */ new RegExp(`^(?!//)${REST}`)
const RELATIVE_PATH = /* @__PURE__ */ new RegExp(`^(?:\\.\\./){0,64}(?![./?#]|$)${FIRST_SEGMENT}${REST}`)
const ABSOLUTE = /* @__PURE__ */ new RegExp(`^${COMMON_SCHEME}${/* @__PURE__ */ commonAuthority()}${REST}`)
const HASH = 0x23

function appendPath(reference: string, base: Base): string {
  const { text, root } = base
  base.lastSlash ??= slashBefore(text, root + base.components.path.length)
  let slash = base.lastSlash
  let start = 0
  for (; reference.charCodeAt(start) === DOT; start += '../'.length) {
    if (slash > root) slash = slashBefore(text, slash)
  }
  return text.slice(0, slash + 1) + reference.slice(start)
}

/** The target of a common kind of reference, or `undefined` to decline. */
function resolveCommon(reference: string, base: Base): string | undefined {
  if (typeof reference !== 'string' || reference === '') return undefined
  const first = reference.charCodeAt(0)
  if (first === HASH) return FRAGMENT.test(reference) ? base.document + reference : undefined
  if (base.root >= 0) {
    if (first === SLASH) return ABSOLUTE_PATH.test(reference) ? base.text.slice(0, base.root) + reference : undefined
    if (RELATIVE_PATH.test(reference)) return appendPath(reference, base)
  }
  return ABSOLUTE.test(reference) ? reference : undefined
}

function resolveAgainst(reference: string, base: Base, strict: boolean): string {
  const target = strict ? resolveCommon(reference, base) : undefined
  if (target !== undefined) return target
  assertReference(reference)
  return recompose(transform(split(reference), base.components, strict))
}

/** References come a document at a time, so the next base is usually the last one. */
let lastBase: Base | undefined

/**
 * Resolves a URI or IRI reference against an absolute base, for any scheme (RFC 3986 §5.2).
 *
 * @throws {UriError} if either is invalid, or the base is relative.
 * @example resolve('../g', 'http://a/b/c/d') // 'http://a/b/g'
 */
export function resolve(reference: string, base: string, options?: ResolveOptions): string {
  if (lastBase === undefined || lastBase.text !== base) lastBase = analyseBase(base)
  return resolveAgainst(reference, lastBase, options?.strict ?? true)
}

/**
 * Checks a base now, and returns {@link resolve} for that base.
 *
 * @example ['g', '#s'].map(resolver('http://a/b/c')) // ['http://a/b/g', 'http://a/b/c#s']
 */
export function resolver(base: string, options?: ResolveOptions): (reference: string) => string {
  const analysed = analyseBase(base)
  const strict = options?.strict ?? true
  return (reference) => resolveAgainst(reference, analysed, strict)
}
