import { UriError } from '../syntax/error.js'
import { type DocumentFormat, FORMATS, formatOf } from './formats.js'
import { FLAVORS, type Slugs } from './markdown/flavors.js'
import { emptyScan, type Scan } from './scan.js'
import { byteSource, decodedSource, type Source, textSource } from './source.js'

/** Under the longest string that V8 can make, 512 MiB. */
export const MAX_DOCUMENT_BYTES = 500_000_000
export const TOO_LARGE = `it is larger than ${MAX_DOCUMENT_BYTES / 1e6} MB, the limit for one document`

export interface ReadOptions {
  /** Default: by the extension of `document` or `url`. */
  format?: DocumentFormat
  /** The charset that came with the document, as in an HTTP header. For text, the one that it was decoded from. */
  encoding?: string
  /** The name that links and problems carry. Default: `url`. */
  document?: string
  url?: string
  /** The generator whose heading ids and extensions Markdown follows. Default: `github`. */
  slugs?: Slugs
}

export interface ScannedDocument {
  readonly source: Source
  readonly scan: Scan
}

function unreadable(code: string, message: string): ScannedDocument {
  const scan = emptyScan()
  scan.faults.push({ offset: 0, code, message })
  return { source: textSource(''), scan }
}

/** Decodes a document and finds its references, without resolving them. */
export function scanDocument(input: Uint8Array | string, options: ReadOptions): ScannedDocument {
  const format = options.format ?? formatOf(options.document ?? options.url?.replace(/[?#].*/s, '') ?? '')
  if (format === undefined || !Object.hasOwn(FORMATS, format)) {
    const reason = `the format is not known; give one of ${Object.keys(FORMATS).join(', ')}`
    throw new UriError({ code: 'invalid-argument', reason, index: 0, section: 'RFC 3986 §5.1.1' }, String(format))
  }
  if (options.slugs !== undefined && !Object.hasOwn(FLAVORS, options.slugs)) {
    const reason = `the generator is not known; give one of ${Object.keys(FLAVORS).join(', ')}`
    throw new UriError({ code: 'invalid-argument', reason, index: 0, section: 'RFC 3986 §3.5' }, String(options.slugs))
  }
  const rules = FORMATS[format]
  if (input.length > MAX_DOCUMENT_BYTES) return unreadable('too-large', TOO_LARGE)

  let source: Source
  if (typeof input === 'string') source = textSource(input, options.encoding)
  else {
    const encoding = rules.encoding(input, options.encoding)
    if (encoding === 'replacement') {
      return unreadable('encoding', 'it declares an encoding that browsers refuse to read; save it as UTF-8')
    }
    source = encoding === 'UTF-8' && rules.scansBytes ? byteSource(input) : decodedSource(input, encoding)
  }
  if (source.root.text.slice(0, 4).includes('\0')) {
    return unreadable(
      'encoding',
      'it starts with NUL: it is binary, or UTF-16 with no byte-order mark; save it as UTF-8',
    )
  }
  const scan = emptyScan()
  rules.scan(source.root, scan, options)
  return { source, scan }
}
