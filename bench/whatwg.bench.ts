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
    per: urls.length > 1 ? { items: urls.length } : { bytes: urls[0].length },
    rounds: urls.length > 1 ? 15 : 3,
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

// Rarer shapes, built around real paths.
const paths = urlList('node_files.txt')
  .slice(0, 8000)
  .map((path) => path.slice('file://'.length))
const WORDS = ['München', '서울특별시', 'Москва', '東京都の歴史', 'café au lait', 'Ελλάδα']
const word = (n: number): string => WORDS[n % WORDS.length]
const hex = (n: number): string => ((n * 40503) & 0xffff).toString(16)
const SHAPES: Record<string, (path: string, n: number) => string> = {
  'non-ASCII paths': (path, n) => `https://example.org/${word(n)}/${path}`,
  'all non-ASCII': (_, n) => `https://example.org/wiki/${word(n)}_${word(n >> 3)}?q=${word(n >> 6)}`,
  'heavy escapes': (path, n) => `https://example.org/${encodeURI(word(n))}?next=${encodeURIComponent(path + word(n))}`,
  'IPv4 hosts': (path, n) => `http://10.${n % 251}.${n % 7}.${n % 256}:8080/${path}`,
  'IPv6 hosts': (path, n) => `http://[2001:db8:${hex(n)}::${hex(n + 1)}]/${path}`,
  'IPv6 hosts written in full': (path, n) => `http://[2001:0DB8:0:0:0:0:${hex(n)}:1]/${path}`,
  'escapes beside non-ASCII': (path, n) => `https://example.org/a%20b/${word(n)}/${path}`,
  'file URLs': (path) => `file:///home/kim/${path}`,
  'dot segments': (path) => `https://example.org/a/b/../../c/./${path}`,
  'credentials and capitals': (path, n) => `FTP://kim:pw${n}@Example.org:21/${path}`,
  'opaque paths': (_, n) => `mailto:user${n}@example.org?subject=hello`,
  'international hosts': (path, n) => `https://${word(n).replaceAll(' ', '-')}${n}.example/${path}`,
}
for (const [kind, shape] of Object.entries(SHAPES)) await compareParsing(kind, 1, paths.map(shape))
for (const root of ['https://example.org/', 'file:///C:/']) {
  const climbing = paths.map((path, n) => ['../'.repeat(1 + (n % 4)) + path, root + paths[n - (n % 20)]])
  await compareResolving(`resolve, ../ references under ${root}`, 1, copy(climbing))
}
for (const unit of ['segment/', 'a/../', 'é ']) {
  await compareParsing(`1 MB of "${unit}"`, 1, [`https://example.org/${unit.repeat(1e6 / unit.length)}`])
}
