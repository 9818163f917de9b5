import { isPathRelative } from '../../documents/depth.js'
import { Linker } from '../../documents/extract.js'
import { isDocumentLocal } from '../../documents/scan.js'
import { UriError } from '../../syntax/error.js'
import { withoutFragment } from '../../uri/components.js'
import { normalizeEscapes } from '../../uri/normalize.js'
import { tryParse } from '../../whatwg/index.js'
import { type Archive, memberJob, readMembers, unpack } from '../archive.js'
import { isProblem, scanJob } from '../job.js'
import { MAX_REDIRECTS } from '../server.js'
import { parseSiteUrl, pathOfUrl } from '../site-url.js'
import { missingFragment, unresolvable } from './document.js'
import type { Checked, CheckOptions, Verdict } from './finding.js'
import { anchorsIn, hasAnchor, nameToFind } from './fragment.js'
import { targetMatcher } from './ignore-target.js'
import { findingFor } from './report.js'
import { Names, nearAnchor } from './suggest.js'
import { SEPARATOR } from './task.js'

/** What a saved page leads on to, rather than is made of. */
const HYPERLINK = /^(?:a|area|form|link|blockquote|q|meta)\[/
const MISSING: Verdict = { code: 'missing-target', problem: 'missing target: the archive has no such member' }

interface Held {
  /** Joined; undefined if they cannot be known. */
  readonly anchors: string | undefined
  readonly redirect: string | undefined
}

/** One spelling for each address. Unlike a file's, it includes the query. */
function addressOf(url: string): string {
  return normalizeEscapes(withoutFragment(tryParse(url)?.href ?? url).replace(/%(?![\da-f]{2})/gi, '%25'))
}

const originOf = (address: string): string => /^[^:]*:(?:\/\/[^/?]*)?/.exec(address)?.[0] ?? ''

/** What an archive holds, by address. */
async function readIndex(archive: Archive): Promise<Map<string, Held>> {
  const index = new Map<string, Held>()
  for await (const member of readMembers(archive)) {
    if (isProblem(member)) continue
    const job = memberJob(archive, member)
    const page = job?.format === 'html' ? scanJob(job).scanned : undefined
    const anchors = page && anchorsIn(page, { format: 'html' })
    for (const address of member.addresses.map(addressOf)) {
      const earlier = index.get(address)
      // Of several captures of one URL, any may be the one meant; one that only redirects says least.
      if (earlier !== undefined && member.redirect !== undefined) continue
      const redirect = member.redirect === undefined ? undefined : tryParse(member.redirect, address)?.href
      const joined = anchors === undefined ? earlier?.anchors : [earlier?.anchors ?? '', ...anchors].join(SEPARATOR)
      index.set(address, { anchors: joined, redirect })
    }
  }
  return index
}

/**
 * Checks an archive against its own members, in two readings. A link must find a member if it stays on an origin that
 * the archive holds or, where `siteUrl` names some members, under that.
 */
export async function checkArchive(archive: Archive, options: CheckOptions): Promise<Checked> {
  const index = await readIndex(archive)
  const site = parseSiteUrl(options.siteUrl)
  const isIgnored = targetMatcher(options.ignoreTarget ?? [], site)
  const underSite = (address: string): boolean => pathOfUrl(site, address) !== undefined
  const origins = new Set(['cid:', 'thismessage:', ...[...index.keys()].map(originOf)])
  const isLocal =
    site.given && [...index.keys()].some(underSite) ? underSite : (address: string) => origins.has(originOf(address))
  const result: Checked = { documents: 0, links: 0, external: 0, ignored: 0, findings: [], problems: [] }
  const anchorSets = new Map<Held, { anchors: Set<string>; names?: Names }>()

  function judge(target: string, expected: boolean): Verdict | undefined {
    const address = addressOf(target)
    let held = index.get(address)
    if (held === undefined) return expected && isLocal(address) ? MISSING : void result.external++
    for (let hops = 0; held?.redirect !== undefined && hops < MAX_REDIRECTS; hops++) {
      held = held.redirect.includes('#') ? undefined : index.get(addressOf(held.redirect))
    }
    const name = options.fragments === false ? undefined : nameToFind(target)
    if (name === undefined || held?.anchors === undefined || held.redirect !== undefined) return undefined
    const known = anchorSets.get(held) ?? { anchors: new Set(held.anchors.split(SEPARATOR)) }
    anchorSets.set(held, known)
    if (hasAnchor(known.anchors, name)) return undefined
    known.names ??= new Names(known.anchors)
    return missingFragment(target, nearAnchor(known.names, name))
  }

  for await (const job of unpack(archive)) {
    const { scanned, problems } = scanJob(job)
    result.problems.push(...problems)
    if (scanned === undefined) continue
    result.documents++
    result.links += scanned.scan.references.length
    anchorSets.clear()
    const linker = new Linker(scanned, job)
    for (const reference of scanned.scan.references.filter((reference) => !isDocumentLocal(reference))) {
      const base = linker.bases.of(reference.scope)
      const { text } = reference.value
      let verdict: Verdict | undefined
      try {
        const target = base.resolve(text)
        // A saved page does not hold the pages that it links to by their web address (RFC 2557 §8.2).
        const leadsAway =
          archive.archive === 'mhtml' &&
          HYPERLINK.test(reference.kind) &&
          /^http/i.test(target) &&
          !isPathRelative(text)
        verdict = isIgnored(target) ? void result.ignored++ : judge(target, !leadsAway)
      } catch (error) {
        if (!(error instanceof UriError)) throw error
        verdict = unresolvable(error, text, base)
      }
      if (verdict !== undefined) result.findings.push(findingFor(linker, scanned.source.root, reference, verdict))
    }
    result.problems.push(...linker.problems())
  }
  return result
}
