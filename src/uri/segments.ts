import { percentDecode } from '../syntax/percent.js'
import { assertString, invalidArgument } from './arguments.js'
import { recompose, split } from './components.js'
import { encode } from './encode.js'
import { type Codec, type Pair, readPairs, withoutPairs, withPair } from './pairs.js'

/** A path segment, decoded: its text up to the first `;`, and the parameters after that (RFC 3986 §3.3). */
export interface Segment {
  readonly name: string
  readonly params: readonly Pair[]
}

const DOT_SEGMENT = /^(?:\.|%2e){1,2}$/i
/** Shared, since a list for each segment would double the memory that a long path takes. */
const NO_PARAMS: readonly Pair[] = /* @__PURE__ */ Object.freeze([])
const encodeParam: Codec = (text) => encode(text, 'param')

function writtenSegments(path: string): string[] {
  return path === '' ? [] : path.slice(path[0] === '/' ? 1 : 0).split('/')
}

function readSegment(segment: string): Segment {
  const end = segment.indexOf(';')
  if (end < 0) return { name: percentDecode(segment), params: NO_PARAMS }
  return { name: percentDecode(segment.slice(0, end)), params: readPairs(segment.slice(end + 1), ';', percentDecode) }
}

/**
 * The segments of a reference's path. A final `/` gives a last, empty one. The reference need not be valid.
 *
 * @example pathSegments('/a;v=1/b') // [{ name: 'a', params: [{ name: 'v', value: '1' }] }, { name: 'b', params: [] }]
 */
export function pathSegments(reference: string): Segment[] {
  assertString('a reference', reference)
  const { path } = split(reference)
  return writtenSegments(path).map(/[%;]/.test(path) ? readSegment : (name) => ({ name, params: NO_PARAMS }))
}

/** `edit` takes the segment's name and parameters as written, and gives the new ones. */
function editSegment(reference: string, index: number, edit: (name: string, params: string[]) => string[]): string {
  assertString('a reference', reference)
  const components = split(reference)
  const segments = writtenSegments(components.path)
  const old = Number.isInteger(index) ? segments.at(index) : undefined
  if (old === undefined) {
    const reason = `there is no such segment; the path has ${segments.length}, counted from 0 or back from -1`
    throw invalidArgument(reason, '3.3', reference)
  }
  const [name, ...params] = old.split(';')
  const edited = edit(name as string, params).join(';')
  if (edited === old) return reference
  const isFirst = index === 0 || index === -segments.length
  const isRooted = components.path[0] === '/'
  if (DOT_SEGMENT.test(edited) || (edited === '' && isFirst && !isRooted)) {
    const reason = "a segment left as '.' or '..', or an empty first one, would lead elsewhere; give it another name"
    throw invalidArgument(reason, '3.3', reference)
  }
  return recompose({ ...components, path: (isRooted ? '/' : '') + segments.with(index, edited).join('/') })
}

/**
 * Renames the segment at `index` (-1 is the last), keeping its parameters and every other byte.
 *
 * @example setSegmentName('/a/b;v=1?q', -1, 'c/d') // '/a/c%2Fd;v=1?q'
 */
export function setSegmentName(reference: string, index: number, name: string): string {
  return editSegment(reference, index, (_, params) => [encode(name, 'segment').replaceAll(';', '%3B'), ...params])
}

/**
 * Gives a parameter of the segment at `index` one value, adding it if need be. With `undefined`, it stands alone.
 *
 * @example setSegmentParam('/a/b', 0, 'v', '2') // '/a;v=2/b'
 */
export function setSegmentParam(reference: string, index: number, name: string, value: string | undefined): string {
  return editSegment(reference, index, (segment, params) => [
    segment,
    ...withPair(params, { name, value }, percentDecode, encodeParam),
  ])
}

/**
 * Removes every parameter called `name` from the segment at `index`.
 *
 * @example removeSegmentParams('/a;jsessionid=1;v=2', -1, 'jsessionid') // '/a;v=2'
 */
export function removeSegmentParams(reference: string, index: number, name: string): string {
  assertString('the name', name)
  return editSegment(reference, index, (segment, params) => [segment, ...withoutPairs(params, name, percentDecode)])
}
