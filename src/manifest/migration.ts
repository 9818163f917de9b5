import { ascent, depthBelow } from '../documents/depth.js'
import { formatOf, isMarkdown } from '../documents/formats.js'
import type { Move } from '../site/change/changes.js'
import type { Files } from '../site/host.js'
import { tailOf } from '../site/move/head.js'
import { PathMap, parentOf } from '../site/move/path-map.js'
import { Shift } from '../site/move/shift.js'
import { isRawHtml } from '../site/move/views.js'
import { Redirects } from '../site/redirects.js'
import { Server } from '../site/server.js'
import { parseSiteUrl, pathOfUrl, type SiteUrl, urlOfPath } from '../site/site-url.js'
import { tryParse } from '../whatwg/index.js'
import type { Contents } from './contents.js'
import type { LinkRecord } from './records.js'

/** A server for as much of a site as its manifest knows: its documents. */
function serverOf({ header, documents }: Contents): Server {
  const folders = new Set([''])
  for (const document of documents.keys())
    for (let path = parentOf(document); !folders.has(path); path = parentOf(path)) folders.add(path)
  const files: Files = { kindOf: (path) => (documents.has(path) ? 'file' : folders.has(path) ? 'folder' : undefined) }
  return new Server(parseSiteUrl(header.siteUrl ?? undefined), files, new Redirects(), header.options)
}

const levelsAbove = ({ href }: SiteUrl, { reference, base }: LinkRecord): number =>
  ascent(reference) - depthBelow(href, base)

/** A link's target from the URL at which a generator serves its page; undefined if from there it climbs out. */
function servedTarget({ host, site }: Server, { document, reference }: LinkRecord): string | undefined {
  const base = urlOfPath(site, host.pageFolder(document, reference) ?? document)
  return ascent(reference) > depthBelow(site.href, base) ? undefined : tryParse(reference, base)?.href
}

/** Judges whether links survived some intended moves, and any change of the site's URL. */
export class Migration {
  readonly paths: PathMap
  readonly #shift: Shift

  constructor(before: Contents, after: Contents, moves: readonly Move[]) {
    this.paths = new PathMap(moves)
    this.#shift = new Shift(serverOf(before), serverOf(after), this.paths)
  }

  /** Whether `now` reaches the resource that `was` reached, at its new place if that moved. */
  preserves(was: LinkRecord, now: LinkRecord): boolean {
    if (was.target === null || now.target === null) return was.target === now.target && was.reference === now.reference
    if (was.part !== undefined) return was.target === now.target
    const { before, after } = this.#shift
    const served = this.#asServed(was, now)
    if (served !== undefined) return served
    // A browser stops `..` at the origin's root, so a link that climbs may still find a file that has moved.
    const leftSite = !before.site.given || pathOfUrl(before.site, was.target) === undefined
    if (leftSite && was.climbs && now.climbs && was.target === now.target) {
      if (levelsAbove(before.site, was) === levelsAbove(after.site, now)) return true
    }
    // With no site URL, a link above the folder reaches nothing in it.
    if (!before.site.given && (was.climbs || now.climbs)) return false
    return this.#reaches(was.target, now.target, was.document)
  }

  #reaches(old: string, current: string, document: string): boolean {
    const { before, after } = this.#shift
    const from = pathOfUrl(before.site, old)
    const to = pathOfUrl(after.site, current)
    if (from === undefined || to === undefined) return from === undefined && old === current
    if (tailOf(old) !== tailOf(current)) return false
    const fromMarkdown = isMarkdown(formatOf(document))
    const hasFragment = old.includes('#')
    const [was, now] = [before.request(old, fromMarkdown), after.request(current, fromMarkdown)]
    if (was.outcome === 'found' && now.outcome === 'found' && this.paths.get(was.path) === now.path) return true
    // The same path is not enough where another file, or none, now answers to it. Markdown may mean the folder itself.
    const toFolder = fromMarkdown && !hasFragment && before.files.kindOf(from.replace(/\/$/, '')) === 'folder'
    if (was.outcome === 'found' && before.files.kindOf(was.path) === 'file' && !toFolder) return false
    return to === this.#shift.follow(from, fromMarkdown, hasFragment)
  }

  /**
   * A generator may serve a page from a folder of its own, and leave some references to start from there. Undefined if
   * the link is to be judged from the file's own place.
   */
  #asServed(was: LinkRecord, now: LinkRecord): boolean | undefined {
    const { before, after } = this.#shift
    if (!before.host.generator.directoryUrls || !isMarkdown(formatOf(was.document))) return undefined
    if (was.baseSource === 'embedded' || now.baseSource === 'embedded') return undefined
    const [old, current] = [servedTarget(before, was), servedTarget(after, now)]
    if (old === undefined) return undefined
    const finds = (target: string): boolean => before.request(target, true).outcome === 'found'
    const path = was.climbs ? undefined : pathOfUrl(before.site, was.target as string)
    // The generator adjusts only a Markdown link that names a source file.
    if (!isRawHtml(was) && path !== undefined && before.files.kindOf(path) === 'file') return undefined
    const reaches = current !== undefined && this.#reaches(old, current, was.document)
    if (finds(old)) return reaches
    if ((before.site.given || !was.climbs) && finds(was.target as string)) return undefined
    // A manifest lists no images, so either reading may be meant, unless one of them leaves the site.
    if (was.climbs) return reaches || (isRawHtml(was) ? false : undefined)
    const leftBehind = old === current && path !== undefined && this.paths.get(path) !== path
    return (isRawHtml(was) && reaches && !leftBehind) || undefined
  }
}
