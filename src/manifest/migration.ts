import { ascent, depthBelow } from '../documents/depth.js'
import { formatOf, isMarkdown } from '../documents/formats.js'
import type { Move } from '../site/change/changes.js'
import type { Files } from '../site/host.js'
import { PathMap, parentOf } from '../site/move/path-map.js'
import { Shift } from '../site/move/shift.js'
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

const tailOf = (url: string): string => /[?#].*/s.exec(url)?.[0] ?? ''
const levelsAbove = ({ href }: SiteUrl, { reference, base }: LinkRecord): number =>
  ascent(reference) - depthBelow(href, base)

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
    if (
      was.climbs &&
      now.climbs &&
      was.target === now.target &&
      levelsAbove(before.site, was) === levelsAbove(after.site, now)
    )
      return true
    // With no site URL, a link above the folder reaches nothing in it.
    if (!before.site.given && (was.climbs || now.climbs)) return this.#asServed(was, now)
    return this.#reaches(was.target, now.target, was.document) || this.#asServed(was, now)
  }

  #reaches(old: string, current: string, document: string): boolean {
    const { before, after } = this.#shift
    const from = pathOfUrl(before.site, old)
    const to = pathOfUrl(after.site, current)
    if (from === undefined || to === undefined) return from === undefined && old === current
    if (tailOf(old) !== tailOf(current)) return false
    const fromMarkdown = isMarkdown(formatOf(document))
    if (to === this.#shift.follow(from, fromMarkdown, old.includes('#'))) return true
    const [was, now] = [before.request(old, fromMarkdown), after.request(current, fromMarkdown)]
    return was.outcome === 'found' && now.outcome === 'found' && this.paths.get(was.path) === now.path
  }

  /** A generator may serve a page from a folder of its own, and leave some references to start from there. */
  #asServed(was: LinkRecord, now: LinkRecord): boolean {
    const { before, after } = this.#shift
    if (!before.host.generator.directoryUrls) return false
    const target = ({ host, site }: Server, { document, reference }: LinkRecord): string =>
      tryParse(reference, urlOfPath(site, host.pageFolder(document, reference) ?? document))?.href ?? ''
    return (
      before.request(target(before, was), true).outcome === 'found' &&
      this.#reaches(target(before, was), target(after, now), was.document)
    )
  }
}
