import { escape as nodeEscape, unescape as nodeUnescape, parse as parseQuery } from 'node:querystring'
import { decode, encode, queryPairs, setQueryPair } from 'basepoint'
import { compare, consume } from './compare.js'
import { urlList } from './inputs.js'

const rounds = 7
const fresh = (texts: string[]): string[] => JSON.parse(JSON.stringify(texts))
const each = (texts: string[], work: (text: string) => string) => () => {
  for (const text of texts) consume(work(text))
}
const numbered = (text: string): string[] => Array.from({ length: 5000 }, (_, index) => `${text} ${index}`)

const urls = urlList('kasztp.txt').filter((url) => URL.canParse(url))
const withQuery = fresh(urls.filter((url) => /^[^#]*\?[^#]+$/.test(url)).slice(0, 10_000))

const inputs = {
  'real segments and values': urls
    .slice(0, 10_000)
    .map((url) => new URL(url))
    .flatMap((url) => [...url.pathname.split('/').map((segment) => decode(segment)), ...url.searchParams.values()])
    .filter(Boolean),
  'heavy escapes': numbered('{"filter": {"tags": ["a b", "c&d"], "range": "<=50%"}, "sort": ["^name"]}'),
  'short non-ASCII': numbered('café'),
  'non-ASCII': numbered('통합 자원 식별자 — Унифицированный идентификатор 🌍'),
  '1 MB of mixed text': ['The naïve café, 東京 & more. '.repeat(30_000)],
}

for (const [name, list] of Object.entries(inputs)) {
  const texts = fresh(list)
  const encoded = fresh(texts.map((text) => encodeURIComponent(text)))
  const per = texts.length > 1 ? { per: { items: texts.length } } : {}
  await compare({
    work: `encode, ${name}`,
    target: 2,
    rounds,
    ...per,
    basepoint: each(texts, (text) => encode(text, 'queryValue')),
    peers: { encodeURIComponent: each(texts, encodeURIComponent), querystring: each(texts, nodeEscape) },
  })
  await compare({
    work: `decode, ${name}`,
    target: 2,
    rounds,
    ...per,
    basepoint: each(encoded, decode),
    peers: { decodeURIComponent: each(encoded, decodeURIComponent), querystring: each(encoded, nodeUnescape) },
  })
}

const queryOf = (url: string): string => url.slice(url.indexOf('?') + 1)
const per = { items: withQuery.length }

await compare({
  work: 'read query pairs',
  target: 2,
  rounds,
  per,
  basepoint: () => {
    for (const url of withQuery) for (const { value } of queryPairs(url, { plusAsSpace: true })) consume(value)
  },
  peers: {
    URLSearchParams: () => {
      for (const url of withQuery) for (const [, value] of new URLSearchParams(queryOf(url))) consume(value)
    },
    querystring: () => {
      for (const url of withQuery) for (const value of Object.values(parseQuery(queryOf(url)))) consume(String(value))
    },
  },
})

await compare({
  work: 'set a query pair',
  target: 2,
  rounds,
  per,
  basepoint: each(withQuery, (url) => setQueryPair(url, 'page', '2')),
  peers: {
    URL: each(withQuery, (text) => {
      const url = new URL(text)
      url.searchParams.set('page', '2')
      return url.href
    }),
  },
})
