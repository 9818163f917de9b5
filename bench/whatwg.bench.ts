import { parse, resolve, resolver, tryParse } from 'basepoint/whatwg'
import { compare, consume } from './compare.js'
import { referencesByPage, urlList } from './inputs.js'

/** Flat strings of their own, as if read from a file one by one. */
const copy = <T>(value: T): T => JSON.parse(JSON.stringify(value))

function read(url: { host: string; pathname: string; search: string }): void {
  consume(url.host)
  consume(url.pathname)
  consume(url.search)
}

async function compareParsing(kind: string, target: number, inputs: string[]): Promise<void> {
  const urls = copy(inputs.filter((url) => URL.canParse(url) && tryParse(url)))
  await compare({
    work: `WHATWG parse and read, ${kind}`,
    target,
    per: { items: urls.length },
    rounds: 15,
    basepoint: () => {
      for (const url of urls) read(parse(url))
    },
    peers: {
      URL: () => {
        for (const url of urls) read(new URL(url))
      },
    },
  })
}

type Resolve = (reference: string, base: string) => string
const nodeResolve: Resolve = (reference, base) => new URL(reference, base).href

async function compareResolving(kind: string, target: number, pairs: string[][], basepoint?: () => void) {
  const each = (run: Resolve) => () => {
    for (const pair of pairs) consume(run(pair[0], pair[1]))
  }
  await compare({
    work: `WHATWG ${kind}`,
    target,
    per: { items: pairs.length },
    rounds: 15,
    basepoint: basepoint ?? each(resolve),
    peers: { URL: each(nodeResolve) },
  })
}

const pages = referencesByPage().map(({ base, references }) => ({
  base,
  references: references.filter((reference) => URL.canParse(reference, base)),
}))
const pairs = pages.flatMap(({ base, references }) => references.map((reference) => [reference, base]))

await compareParsing('real URLs', 2, urlList('kasztp.txt'))
await compareParsing('link targets', 2, [...new Set(pairs.map(([reference, base]) => nodeResolve(reference, base)))])

await compareResolving('resolver(base), document order', 3, pairs, () => {
  for (const { base, references } of pages) {
    const resolveHere = resolver(base)
    for (const reference of references) consume(resolveHere(reference))
  }
})
await compareResolving('resolve, document order', 3, pairs)
// Each page's first reference, then each page's second, and so on.
const interleaved = Array.from({ length: 40 }, (_, nth) =>
  pages.filter(({ references }) => nth < references.length).map(({ base, references }) => [references[nth], base]),
).flat()
await compareResolving('resolve, a new base on every call', 1.5, interleaved)
