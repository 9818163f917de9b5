import * as hyperjump from '@hyperjump/uri'
import { isUri, normalize, relativize } from 'basepoint'
import * as whatwg from 'basepoint/whatwg'
import fastUri from 'fast-uri'
import normalizeUrl from 'normalize-url'
import RelateUrl from 'relateurl'
import { compare, consume } from './compare.js'
import { referencesByPage, urlList } from './inputs.js'

const rounds = 7
/** A copy through JSON, so that every contender gets flat strings. */
const flat = <T>(value: T): T => JSON.parse(JSON.stringify(value))

// Only inputs that every contender accepts, so that none is timed on throwing.
for (const list of ['kasztp.txt', 'isaacs_files.txt']) {
  const urls = flat(
    urlList(list)
      .filter((url) => isUri(url) && URL.canParse(url))
      .slice(0, 20_000),
  )
  const per = { items: urls.length }
  const countAll = (accepts: (url: string) => boolean) => () => urls.filter((url) => accepts(url)).length
  const writeAll = (write: (url: string) => string) => () => {
    for (const url of urls) consume(write(url))
  }
  await compare({
    work: `validate (${list})`,
    target: 4,
    per,
    rounds: rounds * 3,
    basepoint: countAll(isUri),
    peers: { '@hyperjump/uri': countAll(hyperjump.isUri) },
  })
  await compare({
    work: `normalize (${list})`,
    target: 4,
    per,
    rounds,
    basepoint: writeAll(normalize),
    peers: {
      '@hyperjump/uri': writeAll(hyperjump.normalizeUri),
      'fast-uri': writeAll(fastUri.normalize),
      'normalize-url': writeAll(normalizeUrl),
    },
  })
  await compare({
    work: `WHATWG normalize (${list})`,
    target: 2,
    per,
    rounds: rounds * 3,
    basepoint: writeAll(whatwg.normalize),
    peers: { URL: writeAll((url) => new URL(url).href) },
  })
}

const pages = flat(
  referencesByPage(64).map(({ base, references }) => ({
    base,
    targets: references
      .filter((reference) => URL.canParse(reference, base))
      .map((reference) => new URL(reference, base).href)
      .filter(isUri),
  })),
)
const relateAll = (from: (base: string) => (target: string) => string) => () => {
  for (const { base, targets } of pages) {
    const relate = from(base)
    for (const target of targets) consume(relate(target))
  }
}
for (const [work, relate, target] of [
  ['relativize', relativize, 8],
  ['WHATWG relativize', whatwg.relativize, undefined],
] as const) {
  await compare({
    work: `${work} (the links of real pages)`,
    target,
    per: { items: pages.flatMap(({ targets }) => targets).length },
    rounds,
    basepoint: relateAll((base) => (url) => relate(url, base)),
    peers: {
      '@hyperjump/uri': relateAll((base) => (url) => hyperjump.toRelativeUri(base, url)),
      relateurl: relateAll((base) => {
        const from = new RelateUrl(base)
        return (url) => from.relate(url)
      }),
    },
  })
}
