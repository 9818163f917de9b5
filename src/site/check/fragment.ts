import { INCLUDED_ANCHORS } from '../../documents/markdown/slugs.js'
import { percentDecode } from '../../syntax/percent.js'

const PLAIN_NAME = /^(?!top$)[\w.:=-]+$/i

/** Whether a fragment is, as written and in every dialect, the name to find. */
export function isPlainName(fragment: string): boolean {
  return PLAIN_NAME.test(fragment)
}

/**
 * The name that a URL's fragment must find in its target. Undefined if it needs none: there is none, or only a text
 * directive (`:~:`), or it means the top of the page.
 */
export function nameToFind(url: string): string | undefined {
  const hash = url.indexOf('#')
  if (hash === -1) return undefined
  const directive = url.indexOf(':~:', hash)
  const name = url.slice(hash + 1, directive === -1 ? url.length : directive)
  return name === '' || percentDecode(name).toLowerCase() === 'top' ? undefined : name
}

/** As written, then decoded (HTML §7.4.6.4, "find a potential indicated element"). A page that includes another file may have any. */
export function hasAnchor(anchors: ReadonlySet<string>, name: string): boolean {
  return anchors.has(name) || anchors.has(percentDecode(name)) || anchors.has(INCLUDED_ANCHORS)
}
