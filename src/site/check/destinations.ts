import { percentDecode } from '../../syntax/percent.js'
import { tryParse } from '../../whatwg/index.js'
import { Host, type Served } from '../host.js'
import { type Redirect, Redirects } from '../redirects.js'
import { parseSiteUrl, pathOfUrl, type SiteUrl } from '../site-url.js'
import { Tree } from '../tree.js'
import type { CheckOptions } from './finding.js'

const MAX_REDIRECTS = 20

/** Where a request for a target ends. `path` is what was asked for last. */
export type Destination =
  | { readonly outcome: 'external' | 'unknown' }
  | { readonly outcome: 'missing'; readonly path: string; readonly why: string }
  | { readonly outcome: 'found'; readonly served: Served; readonly keepsFragment: boolean }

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

/** Answers requests as the site's server would. */
export class Server {
  readonly site: SiteUrl
  readonly tree: Tree
  readonly host: Host
  readonly redirects: Redirects

  constructor(root: string, options: CheckOptions) {
    this.site = parseSiteUrl(options.siteUrl)
    this.tree = new Tree(root)
    this.host = new Host(this.tree, options)
    this.redirects = new Redirects(this.tree)
  }

  request(target: string, fromMarkdown: boolean): Destination {
    let url = target
    let keepsFragment = true
    for (let hops = 0; ; hops++) {
      const path = pathOfUrl(this.site, url)
      if (path === undefined) return { outcome: hops === 0 ? 'external' : 'unknown' }
      const served = this.host.find(path, fromMarkdown)
      const rule = this.#ruleFor(path)
      if (served !== undefined && !rule?.forced) return { outcome: 'found', served, keepsFragment }
      if (rule === undefined || rule.status >= 400) {
        return {
          outcome: 'missing',
          path,
          why: hops > 0 ? `it is redirected to ${this.#absence(path)}` : this.#absence(path),
        }
      }
      if (hops === MAX_REDIRECTS) return { outcome: 'missing', path, why: 'it is redirected in a loop' }
      // A rewrite usually serves an application, whose fragments are its own.
      if (rule.status === 200 || rule.to.includes('#')) keepsFragment = false
      url = tryParse(rule.to, url)?.href ?? ''
    }
  }

  #ruleFor(path: string): Redirect | undefined {
    if (this.redirects.isEmpty) return undefined
    const { protocol, host, path: prefix } = this.site
    const rule = this.redirects.match(prefix + path) ?? this.redirects.match(`${protocol}//${host}${prefix}${path}`)
    if (rule !== undefined || prefix === '/') return rule
    // A folder deployed on its own, and mounted under a path, has rules that start at the folder.
    const own = this.redirects.match(`/${path}`)
    return own && { ...own, to: own.to.replace(/^\/(?!\/)/, this.site.href) }
  }

  #absence(path: string): string {
    const kind = this.tree.kindOf(path.replace(/\/$/, ''))
    if (kind === 'folder') return 'a folder with no index file'
    if (kind === 'dangling') return 'a symbolic link that leads nowhere'
    return kind === 'file' && path.endsWith('/') ? 'a file, written as a folder' : 'no such file'
  }
}
