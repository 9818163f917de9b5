import { deepEqual, equal, ok } from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { extractLinks } from '../../src/documents/index.js'
import type { Suite } from './suite.js'

/** The kind of link that holds each of feedparser's fields. Any other field is HTML with one `a[href]`. */
const KINDS: [RegExp, string[]][] = [
  [/generator_detail/, ['generator[url]']],
  [/\['url'\]$/, ['url']],
  [/\['links?'\]/, ['link', 'link[href]']],
  [/\['docs'\]/, ['docs']],
  [/\['comments'\]/, ['comments']],
  [/wfw_commentrss/, ['wfw:commentRSS']],
  [/wfw_comment/, ['wfw:comment']],
]

function check(name: string, bytes: Buffer): void {
  const source = String(bytes)
  const [, field, literal] = /Expect:\s+not bozo and (\S+) == '(.*)'/.exec(source)
  const expected = literal.replace(/\\u(\w{4})/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
  const location = /Header:\s+Content-Location: (\S+)/.exec(source)?.[1]
  const options = {
    format: 'xml',
    url: `http://127.0.0.1:8097/${name}`,
    encapsulating: location ? [location] : [],
  } as const
  const { links, problems } = extractLinks(bytes, options)
  deepEqual(problems, [])

  if (field.endsWith("['id']")) {
    // Against the file: an id is a name, and cannot be a relative reference (RFC 4287 §4.2.6).
    deepEqual(links, [])
  } else if (name === 'malformed_base.xml') {
    // Against the file: RFC 3986 §5.2 keeps the empty authority. Browsers repair it, as the file expects.
    equal(extractLinks(bytes, { ...options, dialect: 'rfc3986' }).links[0].base, 'http:///example.com/test/')
    equal(links[0].base, expected)
  } else if (field.endsWith("['base']")) {
    // Only links have a base here, and some of these elements hold none: put one into the element that the field names.
    const element = name.startsWith('cdf') ? 'ABSTRACT' : /\['([a-z]+)/.exec(field)[1]
    const end = source.indexOf(`</${element}>`, field.startsWith('entries') ? source.search(/<entry|<ITEM/) : 0)
    ok(end > 0, `there is no <${element}>`)
    const probed = `${source.slice(0, end)}<a xmlns="http://www.w3.org/1999/xhtml" href="probe"/>${source.slice(end)}`
    const link = extractLinks(probed, options).links.find(({ reference }) => reference === 'probe')
    equal(link.base, expected)
  } else {
    const kinds = KINDS.find(([fields]) => fields.test(field))?.[1] ?? ['a[href]']
    // feedparser leaves IRIs as they are, where a browser encodes them.
    const target = new URL(/href="([^"]*)"/.exec(expected)?.[1] ?? expected).href
    deepEqual(
      links.map((link) => [kinds.includes(link.kind), link.target]),
      [[true, target]],
    )
  }
}

export default {
  *'feedparser base cases'(data) {
    const folder = join(data, 'feed-xml-base')
    for (const name of readdirSync(folder).filter((file) => file.endsWith('.xml'))) {
      yield [name, () => check(name, readFileSync(join(folder, name)))]
    }
  },
} satisfies Record<string, Suite>
