import { formatOf, isMarkdown } from '../documents/formats.js'
import { tryParse } from '../whatwg/index.js'
import { detached } from './detach.js'
import { type Files, Host, type HostOptions, type Served } from './host.js'
import type { Redirect, Redirects } from './redirects.js'
import { pathOfUrl, type SiteUrl } from './site-url.js'

export const MAX_REDIRECTS = 20
/** A loop can double the URL at each turn. */
const MAX_REDIRECTED_LENGTH = 1 << 16

/** The targets remembered at one time. Most of a site's links go to a few of them. */
const MAX_REMEMBERED = 50_000

/** Where a request for a target ends. */
export interface Destination {
  /** `unknown` is out of the site, but not by the link's own word, or in a folder that cannot be listed. */
  readonly outcome: 'found' | 'missing' | 'external' | 'unknown'
  /** What was found, or what is missing. */
  readonly path: string
  /** Why it is missing. */
  readonly why: string
  /** Whose anchors can be known: a page's, or an SVG file's when a part of it is used. */
  readonly anchors: 'page' | 'svg' | undefined
}

const EXTERNAL: Destination = { outcome: 'external', path: '', why: '', anchors: undefined }
export const UNKNOWN: Destination = { outcome: 'unknown', path: '', why: '', anchors: undefined }

const missing = (path: string, why: string): Destination => ({ outcome: 'missing', path, why, anchors: undefined })

function anchorsOf({ path, kind }: Served): Destination['anchors'] {
  const format = kind === 'file' ? formatOf(path) : undefined
  if (format === 'xml') return /\.xht(?:ml)?$/i.test(path) ? 'page' : /\.svg$/i.test(path) ? 'svg' : undefined
  return format === 'html' || isMarkdown(format) ? 'page' : undefined
}

/** Answers requests as the site's server would. */
export class Server {
  readonly site: SiteUrl
  readonly files: Files
  readonly host: Host
  readonly redirects: Redirects
  readonly #forMarkdown = new Map<string, Destination>()
  readonly #forOthers = new Map<string, Destination>()

  constructor(site: SiteUrl, files: Files, redirects: Redirects, options: HostOptions) {
    this.site = site
    this.files = files
    this.redirects = redirects
    this.host = new Host(files, options)
  }

  request(target: string, fromMarkdown: boolean): Destination {
    const remembered = fromMarkdown ? this.#forMarkdown : this.#forOthers
    let destination = remembered.get(target)
    if (destination === undefined) {
      const url = detached(target)
      destination = this.#follow(url, fromMarkdown)
      if (remembered.size === MAX_REMEMBERED) remembered.clear()
      remembered.set(url, destination)
    }
    return destination
  }

  #follow(target: string, fromMarkdown: boolean): Destination {
    let url = target
    let keepsFragment = true
    for (let hops = 0; ; hops++) {
      const path = pathOfUrl(this.site, url)
      if (path === undefined) return hops === 0 ? EXTERNAL : UNKNOWN
      const served = this.host.find(path, fromMarkdown)
      const rule = this.#ruleFor(path)
      if (served !== undefined && !rule?.forced) {
        return { outcome: 'found', path: served.path, why: '', anchors: keepsFragment ? anchorsOf(served) : undefined }
      }
      if (rule === undefined && this.files.isOutOfSight?.(path)) return UNKNOWN
      if (rule === undefined || rule.status >= 400) {
        return missing(path, hops > 0 ? `it is redirected to ${path} (${this.#absence(path)})` : this.#absence(path))
      }
      if (hops === MAX_REDIRECTS || (hops > 0 && url.length > MAX_REDIRECTED_LENGTH))
        return missing(path, 'it is redirected in a loop')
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
    const kind = this.files.kindOf(path.replace(/\/$/, ''))
    if (kind === 'folder') return 'a folder with no index file'
    if (kind === 'dangling') return 'a symbolic link that leads nowhere'
    return kind === 'file' && path.endsWith('/') ? 'a file, written as a folder' : 'no such file'
  }
}
