import { isMarkdown } from '../../documents/formats.js'
import { INCLUDED_ANCHORS } from '../../documents/markdown/slugs.js'
import type { ReadOptions, ScannedDocument } from '../../documents/read.js'
import { percentDecode } from '../../syntax/percent.js'

const MAX_LINKS_OF_A_STUB = 10
const PLAIN_NAME = /^(?!top$)[\w.:=-]+$/i
/** What a script takes for the address of a view: `#/users`, `#!users`. */
const ROUTE = /^[/!]/
/** As source listings mark lines: `#7-30`, `#L7-L30`. */
const LINE_RANGE = /^(L?\d+)-(L?\d+)$/

/** Whether a fragment is, as written and in every dialect, the name to find. */
export function isPlainName(fragment: string): boolean {
  return PLAIN_NAME.test(fragment)
}

/**
 * The name that a URL's fragment must find in its target. Undefined if it needs none: there is none, or only a text
 * directive (`:~:`), or it means the top of the page, or it is a route.
 */
export function nameToFind(url: string): string | undefined {
  const hash = url.indexOf('#')
  if (hash === -1) return undefined
  const directive = url.indexOf(':~:', hash)
  const name = url.slice(hash + 1, directive === -1 ? url.length : directive)
  return name === '' || ROUTE.test(name) || percentDecode(name).toLowerCase() === 'top' ? undefined : name
}

/**
 * As written, then decoded (HTML §7.4.6.4, "find a potential indicated element"). A page that includes another file
 * may have any anchor.
 */
export function hasAnchor(anchors: ReadonlySet<string>, name: string): boolean {
  if (anchors.has(name) || anchors.has(percentDecode(name)) || anchors.has(INCLUDED_ANCHORS)) return true
  const ends = LINE_RANGE.exec(name)?.slice(1)
  return ends?.every((line) => anchors.has(line)) ?? false
}

/** What a fragment can find in a document. A page that only hands its visitors on, fragment and all, may have any. */
export function anchorsIn(
  { scan, source }: ScannedDocument,
  { format, slugs = 'github', document = '' }: ReadOptions,
): string[] {
  if (isMarkdown(format) && slugs === 'github') {
    // GitHub writes each id with a prefix, finds it with or without, and names the README that it shows under a folder.
    const prefixed = scan.anchors.map((anchor) => `user-content-${anchor}`)
    return scan.anchors.concat(prefixed, /(?:^|\/)readme\.\w+$/i.test(document) ? ['readme'] : [])
  }
  const handsOn =
    scan.references.length <= MAX_LINKS_OF_A_STUB &&
    scan.references.some(({ kind }) => kind === 'meta[content]') &&
    source.root.text.includes('location.hash')
  return handsOn ? [INCLUDED_ANCHORS] : scan.anchors
}
