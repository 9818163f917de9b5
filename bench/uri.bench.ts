import * as hyperjump from '@hyperjump/uri'
import { isUri, isUriReference, parse, resolve, resolver } from 'basepoint'
import fastUri from 'fast-uri'
import * as uriJs from 'uri-js'
import { compare, consume } from './compare.js'
import { referencesByPage, urlList } from './inputs.js'

const rounds = 7

// Only inputs that every contender accepts, so that none is timed on throwing.
for (const list of ['kasztp.txt', 'isaacs_files.txt']) {
  const urls: string[] = JSON.parse(JSON.stringify(urlList(list).filter((url) => isUri(url) && URL.canParse(url))))
  const readAll = (read: (url: string) => { host?: string; path?: string; query?: string }) => () => {
    for (const url of urls) {
      const { host, path, query } = read(url)
      consume(host)
      consume(path)
      consume(query)
    }
  }
  await compare({
    work: `parse, then read host, path and query (${list})`,
    target: 2,
    per: { items: urls.length },
    rounds: rounds * 2,
    basepoint() {
      for (const url of urls) {
        const { host, path, query } = parse(url)
        consume(host)
        consume(path)
        consume(query)
      }
    },
    peers: {
      URL() {
        for (const url of urls) {
          const { hostname, pathname, search } = new URL(url)
          consume(hostname)
          consume(pathname)
          consume(search)
        }
      },
      'fast-uri': readAll(fastUri.parse),
      '@hyperjump/uri': readAll(hyperjump.parseIriReference),
      'uri-js': readAll(uriJs.parse),
    },
  })
}

const pages = referencesByPage(16).map(({ base, references }) => ({
  base,
  references: references.filter((reference) => isUriReference(reference) && URL.canParse(reference, base)),
}))
type Pair = { reference: string; base: string }
const inOrder: Pair[] = pages.flatMap(({ base, references }) => references.map((reference) => ({ reference, base })))

/** The same pairs, dealt out so that no two neighbours share a base. */
function interleave(pairs: Pair[]): Pair[] {
  const stride = Math.max(...pages.map(({ references }) => references.length))
  const dealt: Pair[] = []
  for (let first = 0; first < stride; first++) {
    for (let index = first; index < pairs.length; index += stride) dealt.push(pairs[index])
  }
  return dealt.filter(({ base }, index) => base !== dealt[index - 1]?.base)
}

function resolveAll(pairs: Pair[], resolveOne: (reference: string, base: string) => string): () => void {
  return () => {
    for (const { reference, base } of pairs) consume(resolveOne(reference, base))
  }
}

function compareResolution(work: string, target: number, pairs: Pair[], basepoint: () => void): Promise<void> {
  const peers = {
    URL: resolveAll(pairs, (reference, base) => new URL(reference, base).href),
    'fast-uri': resolveAll(pairs, (reference, base) => fastUri.resolve(base, reference)),
    '@hyperjump/uri': resolveAll(pairs, hyperjump.resolveIri),
    'uri-js': resolveAll(pairs, (reference, base) => uriJs.resolve(base, reference)),
  }
  return compare({ work, target, per: { items: pairs.length }, rounds, basepoint, peers })
}

await compareResolution('RFC resolve in document order, resolver(base)', 3, inOrder, () => {
  for (const { base, references } of pages) {
    const resolveHere = resolver(base)
    for (const reference of references) consume(resolveHere(reference))
  }
})
await compareResolution('RFC resolve in document order, resolve()', 3, inOrder, resolveAll(inOrder, resolve))
const interleaved = interleave(inOrder)
await compareResolution('RFC resolve, a new base on every call', 1.5, interleaved, resolveAll(interleaved, resolve))
