// Every public string function on every kind of input. ROWS=pattern picks rows, and adds the times behind each ratio.
import * as querystring from 'node:querystring'
import { fileURLToPath, pathToFileURL, urlToHttpOptions } from 'node:url'
import * as hyperjump from '@hyperjump/uri'
import * as uri from 'basepoint'
import { uriResolver } from 'basepoint/ajv'
import { rfc1630, rfc1808, rfc2396 } from 'basepoint/historic'
import * as urn from 'basepoint/urn'
import * as whatwg from 'basepoint/whatwg'
import fastUri from 'fast-uri'
import * as uriJs from 'uri-js'
import { consume } from './compare.js'
import { urlList } from './inputs.js'

const COUNT = 600
const paths = urlList('node_files.txt')
  .filter((url, n) => n % 7 === 0 && uri.isUri(url))
  .slice(0, COUNT)
  .map((url) => url.slice('file://'.length).replace(/^\/+/, ''))
const WORDS = ['München', '서울특별시', 'Москва', '東京都の歴史', 'café-au-lait', 'Ελλάδα', 'القاهرة']
const word = (n: number): string => WORDS[n % WORDS.length]
const hex = (n: number): string => ((n * 40503) & 0xffff).toString(16)
const json = (n: number): string => encodeURIComponent(`{"tags": ["${word(n)}", "c&d"], "range": "<=${n}%"}`)
const long = (unit: string, length: number): string[] => {
  const half = unit.repeat(length / 2 / unit.length)
  return [`https://example.org/${half}?q=${half}`]
}
const LONG_UNITS: Record<string, string> = { '1 MB': 'segment/', '1 MB mixed': 'café/a%20b/../x&y=1/' }

const KINDS: Record<string, string[]> = {
  ordinary: urlList('kasztp.txt')
    .filter((url, n) => n % 11 === 0 && uri.isUri(url) && URL.canParse(url))
    .slice(0, COUNT),
  'non-ASCII': paths.map((_, n) => `https://example.org/wiki/${word(n)}_${word(n >> 2)}?q=${word(n >> 4)}`),
  IPv6: paths.map((path, n) => `http://[${n % 2 ? '2001:db8:' : '2001:0DB8:0:0:0:0:0'}:${hex(n)}]/${path}`),
  'IDN host': paths.map((path, n) => `https://${word(n)}${n}.example/${path}`),
  escapes: paths.map((path, n) => `https://example.org/${encodeURI(word(n))}/${path}?filter=${json(n)}&page=${n}`),
  dots: paths.map((path) => `https://example.org/a/b/../../c/./${path}`),
  'file:': paths.map((path) => `file:///home/kim/${path}`),
  credentials: paths.map((path, n) => `FTP://kim:pw${n}@Example.org:21/${path}`),
  ...Object.fromEntries(Object.entries(LONG_UNITS).map(([kind, unit]) => [kind, long(unit, 1e6)])),
}

// biome-ignore lint/suspicious/noExplicitAny: each row has its own kind of input
type Work = (input: any) => unknown
/** Our function, its peers, and what makes their input out of a URL. */
type Row = [basepoint: Work, peers?: Work[], prepare?: (url: string) => unknown]

const BASE = 'https://example.org/wiki/a/b.html?x'
const cut = (url: string): number => url.indexOf('/', url.indexOf('//') + 2)
/** A relative reference, and a base with the URL's authority. */
const asPair = (url: string): string[] => [`..${url.slice(cut(url))}`, `${url.slice(0, cut(url))}/wiki/a/b.html`]
const asUrn = (url: string): string => `URN:example:${uri.toUri(url).replace(/[[\]?]/g, ':')}`
const asText = (url: string): string => uri.decode(url)
const asEncoded = (url: string): string => encodeURIComponent(asText(url))
const asPath = (url: string): string => asText(url.slice(cut(url))).replaceAll('\0', '')
const asFileUri = (url: string): string => uri.toFileUri(asPath(url), 'posix')
function asParts(url: string): uri.UriParts {
  const { scheme, userinfo, host, port, path, query, fragment } = uri.parse(url)
  return { scheme, userinfo, host, port, path, query, fragment }
}
const queryOf = (url: string): string => (url.includes('?') ? url.slice(url.indexOf('?') + 1) : '')
const href = (url: string, base?: string): string => new URL(url, base).href

function read({ host, path, query }: { host?: string; path?: string; query?: string }): void {
  consume(host)
  consume(path)
  consume(query)
}

function readUrl(url: { host: string; pathname: string; search: string } | undefined): void {
  consume(url?.host)
  consume(url?.pathname)
  consume(url?.search)
}

const edit = (change: (url: URL) => unknown): Work[] => [
  (text) => {
    const url = new URL(text)
    change(url)
    return url.href
  },
]
const parsers: Work[] = [
  (url) => readUrl(new URL(url)),
  (url) => read(fastUri.parse(url)),
  (url) => read(hyperjump.parseIriReference(url)),
  (url) => read(uriJs.parse(url)),
]
const resolvers: Work[] = [
  ([reference, base]) => href(reference, base),
  ([reference, base]) => fastUri.resolve(base, reference),
  ([reference, base]) => hyperjump.resolveIri(reference, base),
  ([reference, base]) => uriJs.resolve(base, reference),
]
const paired = (work: (reference: string, base: string) => unknown, peers: Work[] = []): Row => [
  ([reference, base]) => work(reference, base),
  peers,
  asPair,
]
const inBase = (url: string): string[] => [url, BASE]
const withBase = (url: string): string[] => [url, asPair(url)[1]]
const withNormal = (url: string): string[] => [url, uri.normalize(url)]
const bound = (resolveHere: Work, peers: Work[]): Row => [([reference]) => resolveHere(reference), peers, inBase]

const ROWS: Record<string, Row> = {
  parse: [(url) => read(uri.parse(url)), parsers],
  tryParse: [(url) => read(uri.tryParse(url) ?? {}), parsers],
  format: [uri.format, [fastUri.serialize, uriJs.serialize], asParts],
  'Uri.with': [
    (url) => String(uri.parse(url).with({ fragment: 'top' })),
    edit((url) => Reflect.set(url, 'hash', 'top')),
  ],
  validate: [uri.validate, [hyperjump.isIriReference]],
  isUri: [uri.isUri, [hyperjump.isUri], uri.toUri],
  isUriReference: [uri.isUriReference, [hyperjump.isUriReference], uri.toUri],
  isIri: [uri.isIri, [hyperjump.isIri]],
  isIriReference: [uri.isIriReference, [hyperjump.isIriReference]],
  resolve: paired(uri.resolve, resolvers),
  resolver: bound(uri.resolver(BASE), resolvers),
  join: paired(uri.join, [resolvers[1], resolvers[3]]),
  explain: paired(uri.explain),
  selectBase: paired((embedded, retrieval) => uri.selectBase({ embedded, retrieval }).base),
  isSameDocument: paired(uri.isSameDocument),
  relativize: [
    ([url, base]) => uri.relativize(url, base),
    [([url, base]) => hyperjump.toRelativeIri(base, url)],
    withBase,
  ],
  normalize: [uri.normalize, [hyperjump.normalizeIri, fastUri.normalize, uriJs.normalize]],
  equivalent: [
    ([a, b]) => uri.equivalent(a, b),
    [([a, b]) => fastUri.equal(a, b), ([a, b]) => hyperjump.normalizeIri(a) === hyperjump.normalizeIri(b)],
    withNormal,
  ],
  encode: [(text) => uri.encode(text, 'param'), [encodeURIComponent, querystring.escape], asText],
  decode: [uri.decode, [decodeURIComponent, querystring.unescape], asEncoded],
  decodeBytes: [uri.decodeBytes, [Reflect.get(querystring, 'unescapeBuffer')], asEncoded],
  repair: [uri.repair, [href], (url) => `${url} 1`],
  toUri: [uri.toUri, [href, (url) => uriJs.serialize(uriJs.parse(url, { iri: true }))]],
  toIri: [uri.toIri, [(url) => uriJs.normalize(url, { iri: true })], uri.toUri],
  queryPairs: [
    (url) => uri.queryPairs(url, { plusAsSpace: true }),
    [
      (url) => [...new URLSearchParams(queryOf(url))],
      (url) => querystring.parse(queryOf(url), '&', '=', { maxKeys: 0 }),
    ],
    (url) => (url.includes('?') ? url : `${url}?page=2&sort=name`),
  ],
  setQueryPair: [(url) => uri.setQueryPair(url, 'page', '2'), edit((url) => url.searchParams.set('page', '2'))],
  appendQueryPair: [(url) => uri.appendQueryPair(url, 'a', '2'), edit((url) => url.searchParams.append('a', '2'))],
  removeQueryPairs: [(url) => uri.removeQueryPairs(url, 'page'), edit((url) => url.searchParams.delete('page'))],
  pathSegments: [uri.pathSegments],
  setSegmentName: [(url) => uri.setSegmentName(url, -1, 'a b')],
  setSegmentParam: [(url) => uri.setSegmentParam(url, -1, 'v', '2')],
  removeSegmentParams: [(url) => uri.removeSegmentParams(url, -1, 'v')],
  toFileUri: [(path) => uri.toFileUri(path, 'posix'), [(path) => pathToFileURL(path).href], asPath],
  fromFileUri: [(url) => uri.fromFileUri(url, 'posix'), [fileURLToPath], asFileUri],
  credentials: [uri.credentials, [(url) => urlToHttpOptions(new URL(url)).auth]],
  requestTarget: [
    uri.requestTarget,
    [(url) => (({ pathname, search }) => pathname + search)(new URL(url))],
    (url) => url.replace('file:///', 'file://server/'),
  ],
  redact: [uri.redact],
  defaultPort: [uri.defaultPort, [], (url) => url.split(':', 1)[0]],
  describeCharacter: [uri.describeCharacter, [], (url) => url.at(-1)],
  'whatwg parse': [(url) => readUrl(whatwg.parse(url)), [parsers[0]]],
  'whatwg tryParse': [(url) => readUrl(whatwg.tryParse(url)), [parsers[0]]],
  'whatwg resolve': paired(whatwg.resolve, [resolvers[0]]),
  'whatwg resolver': bound(whatwg.resolver(BASE), [resolvers[0]]),
  'whatwg normalize': [whatwg.normalize, [href]],
  'whatwg relativize': [([url, base]) => whatwg.relativize(url, base), [], withBase],
  'whatwg explain': paired(whatwg.explain),
  'rfc1630 resolve': paired(rfc1630.resolve),
  'rfc1808 resolve': paired(rfc1808.resolve),
  'rfc2396 resolve': paired(rfc2396.resolve),
  'rfc2396 explain': paired(rfc2396.explain),
  parseUrn: [urn.parseUrn, [fastUri.parse, uriJs.parse], asUrn],
  isUrn: [urn.isUrn, [], asUrn],
  normalizeUrn: [urn.normalizeUrn, [fastUri.normalize, uriJs.normalize], asUrn],
  equivalentUrn: [(name) => urn.equivalentUrn(name, 'urn:ex:a'), [(name) => fastUri.equal(name, 'urn:ex:a')], asUrn],
  locate: [(name) => urn.locate(name, { 'urn:example:*': 'https://example.org/' }), [], asUrn],
  'ajv resolve': paired((reference, base) => uriResolver.resolve(base, reference), [resolvers[1], resolvers[3]]),
  'ajv parse, serialize': [
    (url) => uriResolver.serialize(uriResolver.parse(url)),
    [(url) => fastUri.serialize(fastUri.parse(url)), (url) => uriJs.serialize(uriJs.parse(url))],
  ],
}

/** Nanoseconds an input, over one pass. A peer that throws is out of the running. */
function pass(work: Work, inputs: unknown[], isPeer: boolean): number {
  const start = performance.now()
  try {
    for (const input of inputs) {
      const result = work(input)
      if (typeof result === 'string') consume(result)
    }
  } catch (error) {
    if (isPeer) return Infinity
    throw error
  }
  return ((performance.now() - start) * 1e6) / inputs.length
}

const showTime = (ns: number): string =>
  ns < 1e3 ? `${ns.toFixed(0)} ns` : ns < 1e6 ? `${(ns / 1e3).toFixed(1)} µs` : `${(ns / 1e6).toFixed(0)} ms`

/** Each contender's best pass. They take turns, so that all meet the same noise. */
function race(contenders: Work[], inputs: unknown[], rounds: number, ms: number): number[] {
  const best = contenders.map(() => Infinity)
  const end = performance.now() + ms
  for (let round = 0; round < rounds || performance.now() < end; round++) {
    for (const [n, work] of contenders.entries()) best[n] = Math.min(best[n], pass(work, inputs, n > 0))
    // One pass is enough of a peer that takes seconds.
    if (performance.now() > end + 1000) break
  }
  return best
}

function cell([basepoint, peers = [], prepare = String]: Row, kind: string): string {
  // A copy through JSON, so that every contender gets flat strings.
  const inputsOf = (urls: string[]): unknown[] => JSON.parse(JSON.stringify(urls.map((url) => prepare(url))))
  const isLong = kind in LONG_UNITS
  // A heat on less input leaves out the peers far behind the best, some of which take seconds for a megabyte.
  const sample = isLong ? long(LONG_UNITS[kind], 2e4) : KINDS[kind].slice(0, 60)
  const [, ...heat] = race([basepoint, ...peers], inputsOf(sample), 4, 0)
  const finalists = peers.filter((_, n) => heat[n] <= (isLong ? 1.5 : 3) * Math.min(...heat))
  const ms = peers.length > 0 ? 40 : 10
  const [ours, ...others] = race([basepoint, ...finalists], inputsOf(KINDS[kind]), isLong ? 2 : 5, ms)
  const ratio = Math.min(...others) / ours
  if (ratio === Infinity) return showTime(ours)
  const shown = ratio < 1 ? `**${ratio.toFixed(2)}x**` : `${ratio.toFixed(ratio < 10 ? 1 : 0)}x`
  return process.env.ROWS ? `${shown} ${showTime(ours)}` : shown
}

const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`)
printRow(['Function', ...Object.keys(KINDS)])
printRow(['---', ...Object.keys(KINDS).map(() => '--:')])
for (const [name, row] of Object.entries(ROWS)) {
  if (!new RegExp(process.env.ROWS ?? '').test(name)) continue
  cell(row, 'ordinary') // Warms up, so that the first column does not pay for compiling.
  printRow([name, ...Object.keys(KINDS).map((kind) => cell(row, kind))])
}
