import fc from 'fast-check'
import { expect, test } from 'vitest'
import oracle from 'whatwg-url'
import { parse, resolve, tryParse } from '../../src/whatwg/index.js'
import { parseUrl } from '../../src/whatwg/parser.js'
import { serialize } from '../../src/whatwg/record.js'
import { parseQuickly, resolvePlain, toBase } from '../../src/whatwg/shortcuts.js'

const ATTRIBUTES = 'href origin protocol username password host hostname port pathname search hash'.split(' ')

const words = (list) => fc.constantFrom(...list.split(' '))
const joined = (piece, maxLength) => fc.array(piece, { maxLength, size: 'max' }).map((pieces) => pieces.join(''))
const sequence = (...parts) => fc.tuple(...parts).map((pieces) => pieces.join(''))

const piece = fc.oneof(
  { weight: 5, arbitrary: words('/ / / // . .. ../ ./ a b.c ? #') },
  {
    weight: 2,
    arbitrary: words('\\ %2e %2E % %41 : @ C: c| [ ] :80 :443 :0 :65536 1 0x localhost http: é ß 💩 \ud800 \udc00'),
  },
  fc.constantFrom(' ', '\t', '\n', '\0'),
  fc.integer({ min: 0, max: 128 }).map((code) => String.fromCharCode(code)),
)
const start = fc.oneof(
  fc.constant(''),
  words('http: https: http:// HTTPS:// ws:// ftp:// file: file:/ file:// file:/// x: x:/ x:// blob: blob:https:// //'),
  words(
    'http://h/ https://h.example/ http://h https://h: http://1.2.3.4 http://a. FTP://u:p@É.b:21/ ws://[0:0::A]/ x://h/ file:///C:/',
  ),
)
const reference = fc.oneof(sequence(start, joined(piece, 7)), joined(piece, 5))
const base = fc
  .oneof(
    reference,
    words(
      'http://h/a/b/c?q/r#f/g https://u:p@h:8/ ws://h/a//b/ file:///C:/a/b file:///C: file://h/a/b?q x://h x:/.//a/b x:a?q#f',
    ),
  )
  .filter((text) => tryParse(text) !== undefined)

function attributes(url) {
  return url ? Object.fromEntries(ATTRIBUTES.map((name) => [name, url[name]])) : undefined
}

function agrees(input, against?) {
  // whatwg-url 16 garbles credentials that hold a character above U+FFFF; whatwg.test.ts has that case.
  fc.pre(!/[\u{10000}-\u{10ffff}].*@/su.test(input + against))
  const expected = attributes(oracle.URL.parse(input, against))
  expect(attributes(tryParse(input, against))).toEqual(expected)
  if (expected && against !== undefined) expect(resolve(input, against)).toBe(expected.href)
}

const many = { numRuns: (fc.readConfigureGlobal().numRuns ?? 100) * 10 }

test('agrees with whatwg-url, with and without a base', () => {
  fc.assert(fc.property(reference, fc.option(base, { nil: undefined }), agrees), many)
})

test('agrees with whatwg-url on IP addresses', () => {
  const ipv4 = joined(words('. . . 0 1 08 07 255 256 0x 0Xf f a 65536 4294967295'), 8)
  const groups = joined(words('0: 0: 1: 1: 1: 00aB: f00f: :'), 9)
  const ipv6 = sequence(
    words('[ [ [: [::'),
    groups,
    words('0 1 : 12345 g 1.2.3.4 1.2.3 01.2.3.4 .1'),
    words('] ] ] ]:1 ]x :]'),
  )
  fc.assert(
    fc.property(fc.oneof(ipv4, ipv6), (host) => agrees(`http://${host}/`)),
    many,
  )
})

test('agrees with whatwg-url on lengths around the sizes of buffers and bounds', () => {
  for (const unit of ['a', 'é', '한', '💩', '/', '/a', '/a/.', ' a']) {
    for (const count of [31, 32, 33, 170, 171, 255, 256, 257, 1023, 1024, 4096, 5462]) {
      for (const end of ['', '/..', 'é', '\\']) agrees(`http://h/${unit.repeat(count)}${end}?${unit.repeat(count)}`)
    }
  }
})

test('a serialized URL parses to itself', () => {
  fc.assert(
    fc.property(reference, base, (input, against) => {
      const href = tryParse(input, against)?.href ?? parse(against).href
      expect(parse(href).href).toBe(href)
    }),
    many,
  )
})

test('the shortcuts give what the parser gives, or decline', () => {
  let taken = 0
  let runs = 0
  fc.assert(
    fc.property(reference, base, (input, against) => {
      runs++
      const url = parseUrl(against, undefined, undefined)
      const expected = parseUrl(input, url, undefined)
      const quick = parseQuickly(input, url, undefined)
      expect({ ...quick, href: undefined }).toEqual(expected)
      if (quick.href !== undefined) expect(quick.href).toBe(serialize(expected))
      const href = resolvePlain(input, toBase(url))
      if (href === undefined) return
      taken++
      expect(href).toBe(serialize(expected))
    }),
    many,
  )
  expect(taken).toBeGreaterThan(runs / 20)
})
