import { excerpt, type Layer } from '../layer.js'

/** The URLs of a list set apart by white space or, as in an applet's `archive`, by commas. */
export function listItems(list: Layer, separator: 'spaces' | 'commas'): Layer[] {
  const items = list.text.matchAll(separator === 'spaces' ? /[^ \t\n\f\r]+/g : /[^ \t\n\f\r,]+/g)
  return Array.from(items, ({ 0: item, index }) => excerpt(list, index, index + item.length, 'list-item'))
}

const CANDIDATE_URL = /[^ \t\n\f\r,][^ \t\n\f\r]*/g
const DESCRIPTORS_END = /,|\([^)]*/g

/** The URL of each image candidate. A URL runs to white space, so it can hold commas (HTML §4.8.4.3.10). */
export function srcsetUrls(srcset: Layer): Layer[] {
  const { text } = srcset
  const urls: Layer[] = []
  CANDIDATE_URL.lastIndex = 0
  for (let url = CANDIDATE_URL.exec(text); url !== null; url = CANDIDATE_URL.exec(text)) {
    let end = CANDIDATE_URL.lastIndex
    while (text[end - 1] === ',') end--
    urls.push(excerpt(srcset, url.index, end, 'list-item'))
    if (end < CANDIDATE_URL.lastIndex) continue
    DESCRIPTORS_END.lastIndex = end
    let stop = DESCRIPTORS_END.exec(text)
    while (stop !== null && stop[0] !== ',') stop = DESCRIPTORS_END.exec(text)
    if (stop === null) break
    CANDIDATE_URL.lastIndex = stop.index
  }
  return urls
}

const REFRESH_DELAY = /^[ \t\n\f\r]*[\d.]+(?=[;, \t\n\f\r])[ \t\n\f\r]*[;,]?[ \t\n\f\r]*/
const REFRESH_PREFIX = /(?:url[ \t\n\f\r]*=[ \t\n\f\r]*)?(['"]?)/iy

/** The URL in a `Refresh` value, if it has one (HTML §4.2.5.3, shared declarative refresh steps). */
export function refreshUrl(refresh: Layer): Layer | undefined {
  const { text } = refresh
  const delay = REFRESH_DELAY.exec(text)?.[0]
  if (delay === undefined || delay.length === text.length) return undefined
  REFRESH_PREFIX.lastIndex = delay.length
  const quote = REFRESH_PREFIX.exec(text)?.[1]
  const start = REFRESH_PREFIX.lastIndex
  const end = quote ? text.indexOf(quote, start) : -1
  return excerpt(refresh, start, end === -1 ? text.length : end, quote ? 'list-item' : 'none')
}
