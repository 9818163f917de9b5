import { percentDecode } from '../../syntax/percent.js'
import { pathOfUrl, type SiteUrl } from '../site-url.js'

/** A test for the targets that some `ignoreTarget` patterns name. */
export function targetMatcher(patterns: readonly string[], site: SiteUrl): (target: string) => boolean {
  const sources = patterns.map((pattern) => {
    const literal = pattern.replace(/^\.\//, '').replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
    // A pattern covers what lies under it, and any query and fragment.
    return literal.replace(/\*+/g, '.*') + (pattern.endsWith('/') ? '' : '(?:$|[/?#])')
  })
  const matcher = new RegExp(`^(?:${sources.join('|')})`, 's')
  return (target) => {
    const spellings = [target, percentDecode(target)]
    const path = pathOfUrl(site, target)
    if (path !== undefined) {
      const local = path + percentDecode(/#.*/s.exec(target)?.[0] ?? '')
      spellings.push(local, `/${local}`, site.path + local)
    }
    return patterns.length > 0 && spellings.some((spelling) => matcher.test(spelling))
  }
}
