import fc from 'fast-check'
import { expect, test } from 'vitest'
import { escaper } from '../../src/syntax/escape.js'
import { percentDecodeBytes, percentEncode } from '../../src/syntax/percent.js'
import { describeCharacter } from '../../src/uri/character.js'
import { decode, decodeBytes, encode, repair } from '../../src/uri/encode.js'
import { format } from '../../src/uri/format.js'
import { isUri, isUriReference } from '../../src/uri/validate.js'
import cases from '../fixtures/uri.json' with { type: 'json' }
import { texts } from './arbitraries.js'

const anyText = fc.oneof(fc.string({ maxLength: 40 }), fc.string({ unit: 'binary' }))
const PLACES = {
  userinfo: 'userinfo',
  user: 'user',
  host: 'host',
  path: 'path',
  segment: 'path',
  param: 'path',
  query: 'query',
  queryValue: 'query',
  fragment: 'fragment',
}

test.each(cases.filter(({ op }) => op === 'encode' || op === 'decode'))('$id', ({ op, args, expected }) => {
  expect({ encode, decode }[op](...args)).toBe(expected)
})

test.each(Object.entries(PLACES))('text encoded as %s is valid there and decodes back', (component, place) => {
  fc.assert(
    fc.property(anyText, (text) => {
      const encoded = encode(text, component)
      expect(decode(encoded)).toBe(text)
      expect(isUri(format({ scheme: 's', host: 'h', [place]: place === 'path' ? `/${encoded}` : encoded }))).toBe(true)
    }),
  )
})

test('each component escapes its own delimiters', () => {
  expect(['path', 'segment', 'param', 'queryValue', 'user'].map((component) => encode('/;=&+:', component))).toEqual([
    '/;=&+:',
    '%2F;=&+:',
    '%2F%3B%3D&+:',
    '/%3B%3D%26%2B:',
    '%2F;=&+%3A',
  ])
  expect(encode('[::1]', 'host')).toBe('[::1]')
  expect(encode('/~kim', 'path', { charset: 'rfc1738' })).toBe('/%7Ekim')
  expect(() => encode('a', 'constructor')).toThrow('component is unknown')
  expect(() => encode('a', 'path', { charset: 'latin1' })).toThrow('charset is unknown')
})

test('the table-driven encoder equals the general one', () => {
  const escapeText = escaper('a-z')
  const text = fc.array(fc.oneof(anyText, fc.constantFrom('\ud800', '\udc00'))).map((parts) => parts.join(''))
  fc.assert(
    fc.property(text, fc.constantFrom(1, 200), (part, times) => {
      const whole = part.repeat(times)
      const general = percentEncode(whole, /[^a-z]+/g)
      expect(decodeURIComponent(escapeText(whole))).toBe(decodeURIComponent(general))
      expect(escapeText(whole)).toMatch(/^[a-z%0-9A-F]*$/)
    }),
  )
})

test.each(['a-z', "a-z/!'()*~%", '\\0-\\x7f'])('an escaper for %s writes each byte as its set says', (allowed) => {
  const escapeText = escaper(allowed)
  const member = new RegExp(`[${allowed}]`)
  const spell = (byte) =>
    member.test(String.fromCharCode(byte))
      ? String.fromCharCode(byte)
      : `%${Buffer.of(byte).toString('hex').toUpperCase()}`
  const agrees = (text) => escapeText(text) === Array.from(Buffer.from(text), spell).join('')
  fc.assert(fc.property(fc.constantFrom(0, 40), anyText, (length, text) => agrees('a'.repeat(length) + text)))
  // A character across the end of a chunk.
  for (let length = 16_378; length < 16_386; length++) expect(agrees(`é${'a'.repeat(length)}🌍\ud800`)).toBe(true)
})

test('repair returns a valid reference as it is', () => {
  fc.assert(fc.property(texts.filter(isUriReference), (text) => repair(text) === text))
})

test('decode equals reading the bytes as UTF-8', () => {
  const unit = fc.constantFrom(
    ...'% a é %41 %4 %25 %80 %8f %90 %9F %A0 %bf %C0 %C2 %DF %E0 %ED %EF %BB %F0 %F4 %F5 %F0%9F%8C%8D'.split(' '),
  )
  const utf8 = new TextDecoder('utf-8', { ignoreBOM: true })
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string({ unit, maxLength: 4 }),
        fc.string({ unit, maxLength: 6 }).map((text) => text.repeat(12)),
      ),
      (text) => decode(text) === utf8.decode(percentDecodeBytes(text)),
    ),
    { numRuns: 20_000 },
  )
  expect([...new Uint8Array(decodeBytes('a%E9%').buffer)]).toEqual([0x61, 0xe9, 0x25])
})

test.each([
  [' http://a/b c\n/50%/%2520?x=[1]#a#b ', 'http://a/b%20c/50%25/%2520?x=%5B1%5D#a%23b'],
  ['http://a@b:c d@[::1]:8/é', 'http://a%40b:c%20d@[::1]:8/%C3%A9'],
  ['my notes: 1.txt', './my%20notes:%201.txt'],
])('repair(%j)', (text, expected) => expect(repair(text)).toBe(expected))

test.each(['http://a:b/', 'http://[x]/', 'http://a\\@b/'])('repair refuses to guess at %s', (text) => {
  expect(() => repair(text)).toThrow(expect.objectContaining({ name: 'UriError' }))
})

test('repair gives a valid reference, and then changes nothing', () => {
  fc.assert(
    fc.property(
      texts.filter((text) => !text.replace(/\s/g, '').includes('//')),
      (text) => {
        const repaired = repair(text)
        expect(isUriReference(repaired)).toBe(true)
        expect(repair(repaired)).toBe(repaired)
      },
    ),
  )
})

test('characters fall in the classes of each RFC', () => {
  const visible = Array.from({ length: 95 }, (_, index) => describeCharacter(String.fromCharCode(32 + index)))
  const members = (rfc, name) =>
    visible
      .filter((entry) => entry[rfc].class === name)
      .map(({ character }) => character)
      .join('')
  expect(members('rfc3986', 'reserved')).toBe("!#$&'()*+,/:;=?@[]")
  expect(members('rfc1738', 'reserved')).toBe('&/:;=?@')
  expect(members('rfc1738', 'unsafe')).toBe(' "#%<>[\\]^`{|}~')
  expect(describeCharacter('🌍')).toMatchObject({ encoded: '%F0%9F%8C%8D', rfc3986: { reason: 'is not ASCII' } })
  expect(() => describeCharacter('ab')).toThrow('not one character')
})
