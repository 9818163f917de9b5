// The inverse of resolution, for any dialect. Nothing here validates.
import { UriError } from '../syntax/error.js'
import { SLASH } from '../syntax/scan.js'
import { type Components, split } from './components.js'
import { fault } from './grammar.js'
import { hasDotSegment } from './transform.js'

const HASH = 0x23

type ReferenceForm = 'shortest' | 'path-relative' | 'root-relative' | 'scheme-relative'

export interface RelativizeOptions {
  /** A form other than `shortest`, the default, always writes a path, and keeps a directory's final slash. */
  readonly form?: ReferenceForm | undefined
}

/** A base, with what its dialect makes of references to it. */
export interface Viewpoint {
  readonly components: Components
  /** The base without its fragment. */
  readonly document: string
  /** What a relative path is appended to, without dot segments. */
  readonly directory: string
  /** How much of `directory` no `..` removes. */
  readonly floor: number
  /** Matches a relative path that would be read as something else, unless `./` comes first. */
  readonly misread: RegExp
  /** Whether an empty path after an authority is read as `/`. */
  readonly impliesRoot: boolean
  /** The reference that starts with one slash and leads to the absolute `path`, if there is one. */
  readonly fromRoot: (path: string) => string | undefined
}

/** An absolute path as a reference: `//` would start an authority (RFC 3986 §3.3). */
export function rootRelative(path: string): string {
  return path.startsWith('//') ? `/.${path}` : path
}

/** Undoes {@link rootRelative}, which a URI without an authority needs too. */
export function pathOf({ authority, path }: Components): string {
  return authority === undefined && path.startsWith('/.//') ? path.slice(2) : path
}

export function formOf(options: RelativizeOptions | undefined): ReferenceForm {
  const form = options?.form ?? 'shortest'
  if (form === 'shortest' || form === 'path-relative' || form === 'root-relative' || form === 'scheme-relative') {
    return form
  }
  const reason = "the form is unknown; use 'shortest', 'path-relative', 'root-relative' or 'scheme-relative'"
  throw new UriError(fault('invalid-argument', reason, 0, '4.2'), form)
}

/** The length of the whole segments, with their slashes, that both start with. */
function sharedLength(path: string, directory: string): number {
  const end = Math.min(path.length, directory.length)
  let shared = 0
  for (let index = 0; index < end; index++) {
    const code = directory.charCodeAt(index)
    if (code !== path.charCodeAt(index)) break
    if (code === SLASH) shared = index + 1
  }
  return shared
}

function pathRelative(path: string, { directory, floor, misread }: Viewpoint, terse: boolean): string | undefined {
  const shared = sharedLength(path, directory)
  if (shared < floor) return undefined
  // Climbing out of a rootless path's first segment leaves a slash behind (RFC 3986 §5.2.4, step C).
  const gainsRoot = shared === 0 && directory !== ''
  if (gainsRoot && path[0] !== '/') return undefined
  const rest = path.slice(gainsRoot ? 1 : shared)
  let up = ''
  for (let index = shared; index < directory.length; index++) if (directory.charCodeAt(index) === SLASH) up += '../'
  if (rest !== '') return up === '' && misread.test(rest) ? `./${rest}` : up + rest
  return terse ? up.slice(0, -1) || '.' : up || './'
}

function shorter(preferred: string | undefined, other: string | undefined): string | undefined {
  return preferred === undefined || (other !== undefined && other.length < preferred.length) ? other : preferred
}

/** All of the reference that comes before its query. */
function headOf(target: Components, base: Viewpoint, form: ReferenceForm): string | undefined {
  const { authority } = target
  const path = pathOf(target)
  // Resolution removes them, so nothing leads to a path that has one.
  if (hasDotSegment(path)) return undefined
  const shortest = form === 'shortest'
  if (form !== 'scheme-relative' && authority === base.components.authority) {
    const relative = form === 'root-relative' ? undefined : pathRelative(path, base, shortest)
    const rooted = form === 'path-relative' || path[0] !== '/' ? undefined : base.fromRoot(path)
    const head = shorter(relative, rooted)
    if (head !== undefined) return head
  }
  if (authority === undefined || !(shortest || form === 'scheme-relative')) return undefined
  return shortest && base.impliesRoot && path === '/' ? `//${authority}` : `//${authority}${path}`
}

/** The reference of that form which leads from `base` to the absolute `text`, or else `text`. */
export function referenceTo(text: string, base: Viewpoint, form: ReferenceForm): string {
  // Many links stay in their page, and need no cutting up.
  const { document } = base
  if (form === 'shortest' && text.charCodeAt(document.length) === HASH && text.slice(0, document.length) === document) {
    return text.slice(document.length)
  }
  const target = split(text)
  const { scheme, authority, path, query, fragment } = target
  const from = base.components
  if (scheme !== from.scheme) return text
  const hash = fragment === undefined ? '' : `#${fragment}`
  const tail = query === undefined ? hash : `?${query}${hash}`
  if (form === 'shortest' && path === from.path && authority === from.authority) {
    if (query === from.query) return hash
    // Without a query of its own, an empty path would inherit the base's (RFC 3986 §5.2.2).
    if (query !== undefined) return tail
  }
  const head = headOf(target, base, form)
  if (head === undefined || (form === 'shortest' && head.length + tail.length > text.length)) return text
  return head + tail
}
