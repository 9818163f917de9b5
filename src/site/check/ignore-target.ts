import { percentDecode } from '../../syntax/percent.js'
import { pathOfUrl, type SiteUrl } from '../site-url.js'

function compile(pattern: string): RegExp {
  const [first, ...rest] = pattern
    .replace(/^\.\//, '')
    .replace(/[\\^$.+?()[\]{}|]/g, '\\$&')
    .split(/\*+/)
  // The earliest place for a middle piece is always the best, so a lookahead takes it once and for all.
  const pieces = rest.map((piece, index) =>
    index === rest.length - 1 ? `.*${piece}` : `(?=(.*?${piece}))\\${index + 1}`,
  )
  // A pattern covers what lies under it, and any query and fragment.
  return new RegExp(`^${first}${pieces.join('')}${pattern.endsWith('/') ? '' : '(?:$|[/?#])'}`, 's')
}

/** A test for the targets that some `ignoreTarget` patterns name. */
export function targetMatcher(patterns: readonly string[], site: SiteUrl): (target: string) => boolean {
  const matchers = patterns.map(compile)
  return (target) => {
    const spellings = [target, percentDecode(target)]
    const path = pathOfUrl(site, target)
    if (path !== undefined) {
      const local = path + percentDecode(/#.*/s.exec(target)?.[0] ?? '')
      spellings.push(local, `/${local}`, site.path + local)
    }
    return matchers.some((matcher) => spellings.some((spelling) => matcher.test(spelling)))
  }
}
