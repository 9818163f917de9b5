import fc from 'fast-check'
import { expect, test } from 'vitest'
import { equivalentUrn, isUrn, locate, normalizeUrn, parseUrn } from '../../src/urn/index.js'
import cases from '../fixtures/uri.json' with { type: 'json' }

test.each(cases.filter(({ op }) => op === 'urn'))('$id', ({ args: [text], expected }) => {
  expect(isUrn(text) ? parseUrn(text) : null).toEqual(expected)
})

test.each(cases.filter(({ op, args }) => op === 'equal' && isUrn(args[0])))('$id', ({ args, expected }) => {
  expect(equivalentUrn(...args)).toBe(expected)
})

test.each([
  ['http://a', 0],
  ['urn:a:b', 4],
  [`urn:${'a'.repeat(33)}:b`, 4],
  ['urn:ex', 6],
  ['urn:ex:/a', 7],
  ['urn:ex:a b', 8],
  ['urn:ex:a?b', 8],
  ['urn:ex:a?+r?=', 13],
])('%s is refused at %i', (text, index) => {
  expect(() => parseUrn(text)).toThrow(expect.objectContaining({ name: 'UriError', index }))
})

test('only the case rules of RFC 8141 §3.1 make two names the same', () => {
  expect(equivalentUrn('urn:EX:a%2c', 'URN:ex:a%2C#f')).toBe(true)
  for (const other of ['urn:ex:A,', 'urn:ex:a%2C', 'urn:ex:%61,', 'urn:ex:a,/'])
    expect(equivalentUrn('urn:ex:a,', other)).toBe(false)
})

const pchar = "(?:[\\w\\-.~!$&'()*+,;=:@]|%[\\da-f]{2})"
const component = `${pchar}(?:(?!\\?=)(?:${pchar}|[/?]))*`
const NAMESTRING = new RegExp(
  `^urn:([a-z\\d][a-z\\d-]{0,30}[a-z\\d]):(${pchar}(?:${pchar}|/)*)(?:\\?\\+(${component}))?(?:\\?=(${pchar}(?:${pchar}|[/?])*))?(?:#((?:${pchar}|[/?])*))?$`,
  'i',
)
const candidates = fc
  .tuple(
    fc.constantFrom('urn:', 'URN:Ex:', 'urn:e-x:a'),
    fc.array(fc.constantFrom(...'a B - : / ? ?+ ?= # %2f % é'.split(' ')), { maxLength: 6 }),
  )
  .map(([start, rest]) => start + rest.join(''))

test('agrees with the ABNF, and normalizing is idempotent and keeps the name', () => {
  fc.assert(
    fc.property(candidates, (text) => {
      const [whole, nid, nss, r, q, f] = NAMESTRING.exec(text) ?? []
      expect(isUrn(text)).toBe(whole !== undefined)
      if (whole === undefined) return
      expect(parseUrn(text)).toEqual({ nid, nss, r, q, f })
      expect(normalizeUrn(normalizeUrn(text))).toBe(normalizeUrn(text))
      expect(equivalentUrn(normalizeUrn(text), text)).toBe(true)
    }),
  )
})

test('a 10 MB name', () => {
  expect(normalizeUrn(`urn:EX:${'a/%2f'.repeat(2e6)}`) === `urn:ex:${'a/%2F'.repeat(2e6)}`).toBe(true)
})

test('locate goes from the most exact rule to the least', () => {
  const catalog = { 'urn:ex:*': 'http://all/', 'URN:EX:a:*': ['http://a/*.pdf?v=1'], 'urn:ex:a:$&': 'http://exact/' }
  expect(locate('urn:Ex:a:$&?+r?=q#f', catalog)).toEqual([
    'http://exact/?q#f',
    'http://a/$&.pdf?v=1&q#f',
    'http://all/a:$&?q#f',
  ])
  expect(locate('urn:other:a', catalog)).toEqual([])
  expect(locate('urn:IETF:RFC:0791')).toEqual(['https://www.rfc-editor.org/rfc/rfc791'])
  expect(locate('urn:doi:10.1000/182')).toEqual(['https://doi.org/10.1000/182'])
})
