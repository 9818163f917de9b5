import { UriError, type UriErrorCode } from '../syntax/error.js'
import { percentDecode, percentDecodeBytes } from '../syntax/percent.js'
import { assertString, invalidArgument } from './arguments.js'
import { split, splitAuthority } from './components.js'
import { encode } from './encode.js'
import { removeDotSegments } from './transform.js'

/** Whose paths are meant. It has no default: `file:///C:/a` and `/a\b` are good on both, and mean different files. */
export type Platform = 'posix' | 'windows'

function isWindows(platform: Platform): boolean {
  if (platform === 'posix' || platform === 'windows') return platform === 'windows'
  throw invalidArgument("the platform is unknown; use 'posix' or 'windows'", '3.3', platform)
}

function fileError(code: UriErrorCode, reason: string, section: string, input: string, index = 0): UriError {
  return new UriError({ code, reason, index, section: `RFC 8089 ${section}` }, input)
}

const DRIVE_PATH = /^[a-z]:\//i
/** A server's name, then the path. `.` and `?` start device paths, which are not files. */
const UNC_PATH = /^\/\/(?![.?]\/)([^/]+)(\/[^/].*)$/s

function windowsUri(written: string): string {
  // The prefix for long paths does not change which file is meant.
  const path = written.replaceAll('\\', '/').replace(/^\/\/\?\/(?:(UNC\/)|(?=[a-z]:))/i, (_, unc) => (unc ? '//' : ''))
  if (DRIVE_PATH.test(path)) return `file:///${encode(path, 'path')}`
  const [, server, rest] = UNC_PATH.exec(path) ?? []
  if (server === undefined || rest === undefined) {
    throw fileError('invalid-path', 'the path is not absolute; start it with C:\\ or \\\\server\\share', '§2', written)
  }
  // As a host, `localhost` would mean no server at all; the path can hold it instead (Appendix E.3.2).
  return `file://${server.toLowerCase() === 'localhost' ? '//' : ''}${encode(server, 'host')}${encode(rest, 'path')}`
}

/**
 * The `file:` URI of an absolute path (RFC 8089). Dot segments stay as they are.
 *
 * @throws {UriError} if the path is relative, or cannot name a file.
 * @example toFileUri('C:\\My Files\\#1.txt', 'windows') // 'file:///C:/My%20Files/%231.txt'
 */
export function toFileUri(path: string, platform: Platform): string {
  assertString('a path', path)
  const index = path.search(/[\0\p{Surrogate}]/u)
  if (index >= 0) {
    throw fileError(
      'invalid-character',
      'a path cannot hold NUL or half of a surrogate pair; remove it',
      '§4',
      path,
      index,
    )
  }
  if (isWindows(platform)) return windowsUri(path)
  if (path[0] === '/') return `file://${encode(path, 'path')}`
  throw fileError('invalid-path', "the path is not absolute; start it with '/'", '§2', path)
}

/** Decodes a part of `uri`, unless that would add a separator, cut the name short or lose bytes. */
function decodeName(text: string, windows: boolean, uri: string): string {
  const found = (windows ? /%00|%2f|%5c|\0/i : /%00|%2f|\0/i).exec(text)?.[0]
  if (found !== undefined) {
    const reason = 'a file name cannot hold NUL or an escaped separator; remove it'
    throw fileError('invalid-character', reason, '§4', uri, uri.indexOf(found))
  }
  const decoded = percentDecode(text)
  // A U+FFFD that was really written gives the same bytes back.
  if (decoded.includes('\uFFFD') && percentDecodeBytes(text).join() !== new TextEncoder().encode(decoded).join()) {
    throw fileError('invalid-percent-encoding', 'the name is not UTF-8; read it with decodeBytes', '§4', uri)
  }
  return decoded
}

/** Dot segments never climb above a drive or a share (Appendix E.2.1). */
function windowsPath(path: string, uri: string): string {
  const [, drive, rest] = /^\/?([a-z])[:|](\/.*|)$/is.exec(path) ?? []
  if (drive !== undefined) return `${drive}:${removeDotSegments(rest || '/')}`
  const share = /^\/\/(?![.?]\/)[^/]+\/(?!\.\.?(?:\/|$))[^/]+/.exec(path)?.[0]
  if (share !== undefined) return share + removeDotSegments(path.slice(share.length))
  throw fileError(
    'invalid-path',
    'a Windows path needs a drive or a share; write file:///C:/ or file://server/share',
    'Appendix E',
    uri,
  )
}

/**
 * The path that a `file:` URI names (RFC 8089), without dot segments. The query and fragment are no part of it.
 *
 * @throws {UriError} if the URI names no file on that platform.
 * @example fromFileUri('file://server/share/a%20b', 'windows') // '\\\\server\\share\\a b'
 */
export function fromFileUri(uri: string, platform: Platform): string {
  assertString('a URI', uri)
  const windows = isWindows(platform)
  const { scheme, authority = '', path } = split(windows ? uri.replaceAll('\\', '/') : uri)
  if (scheme?.toLowerCase() !== 'file')
    throw fileError('invalid-scheme', 'this is not a file URI; start it with file:', '§2', uri)
  const isLocal = authority === '' || authority.toLowerCase() === 'localhost'
  const name = decodeName(path, windows, uri)
  if (!windows) {
    if (!isLocal)
      throw fileError('invalid-host', 'a POSIX path has no host; write file:/// before a local path', '§3', uri)
    if (name[0] === '/') return removeDotSegments(name)
    throw fileError('invalid-path', 'the path is not absolute; write file:/// before it', '§2', uri)
  }
  let start = ''
  // People write `file://C:/a`, with the drive where the host belongs.
  if (/^[a-z][:|]$/i.test(authority)) start = authority
  else if (!isLocal) {
    if (splitAuthority(authority).host !== authority) {
      throw fileError('invalid-host', 'a file URI has no userinfo or port; remove it', '§2', uri)
    }
    start = `//${decodeName(authority, windows, uri)}`
  }
  // Some write a UNC path after a slash of its own: five in all (Appendix E.3.2).
  return windowsPath((start + name).replace(/^\/\/\//, '//'), uri).replaceAll('/', '\\')
}
