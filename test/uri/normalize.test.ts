import fc from 'fast-check'
import { expect, test } from 'vitest'
import { toIri, toUri } from '../../src/uri/iri.js'
import { equivalent, normalize, normalizeReference } from '../../src/uri/normalize.js'
import { resolve } from '../../src/uri/resolve.js'
import { isIriReference, isUriReference } from '../../src/uri/validate.js'
import { normalize as normalizeUrl } from '../../src/whatwg/normalize.js'
import { tryParse } from '../../src/whatwg/resolve.js'
import cases from '../fixtures/uri.json' with { type: 'json' }
import { references, texts } from './arbitraries.js'

const valid = references.filter(isIriReference)
const flag = fc.boolean()
const options = fc.record({ dropFragment: flag, dropCredentials: flag, sortQuery: flag, schemeBased: flag })
const escaped = (byte) => `%${byte.toString(16).padStart(2, '0')}`
const nearlyNormal = fc
  .tuple(
    fc.constantFrom(
      'http://h',
      'https://a.b',
      'urn://',
      'file://',
      'http://H',
      'http://h:80',
      'http://1',
      'http://a.0xf',
      'file:///c',
      'http://h/',
    ),
    fc.array(fc.constantFrom(..."///..aA?#:'| \\", '%2E', '%2e', '%2F', '%2f', '%41', '%'), { maxLength: 7 }),
  )
  .map(([start, rest]) => start + rest.join(''))

test.each(cases.filter(({ op }) => op === 'normalize' || op === 'equal'))('$id', ({ op, dialect, args, expected }) => {
  expect((op === 'equal' ? equivalent : dialect === 'whatwg' ? normalizeUrl : normalize)(...args)).toBe(expected)
})

test.each([
  ['eXAMPLE://a/./b/../b/%63/%7bfoo%7d', 'example://a/b/c/%7Bfoo%7D'],
  ['http://Kim@%41%c3%a9É:080?#', 'http://Kim@a%C3%A9É/?#'],
  ['https://h:/a/%2e%2E/%2541', 'https://h/%2541'],
  ['https://h:080', 'https://h:80/'],
  ['s:/a/..//b', 's:/.//b'],
  ['a/../../b', '../b'],
  ['a/..', './'],
  ['data:,a/../b', 'data:,a/../b'],
  ['URN:Ex:A%41%2f', 'urn:ex:A%41%2F'],
])('normalizes %s', (text, expected) => {
  expect(normalize(text)).toBe(expected)
})

test.each([normalize, normalizeUrl])('loses only what it is told to (%#)', (normalize) => {
  const text = 'http://u:p@h/?b=2&a-=0&a=2&a=1#f'
  expect(normalize(text, {})).toBe(text)
  expect(normalize(text, { dropFragment: true })).toBe('http://u:p@h/?b=2&a-=0&a=2&a=1')
  expect(normalize(text, { dropCredentials: true })).toBe('http://h/?b=2&a-=0&a=2&a=1#f')
  expect(normalize(text, { sortQuery: true })).toBe('http://u:p@h/?a=2&a=1&a-=0&b=2#f')
})

test('tells apart what may differ', () => {
  for (const other of ['http://h/a/', 'http://h/A', 'http://h/a?', 'http://h/a#', 'https://h/a']) {
    expect(equivalent('http://h/a', other)).toBe(false)
  }
  expect(equivalent('http://h:80/', 'http://h/', { schemeBased: false })).toBe(false)
  expect(equivalent('urn:ex:a#1', 'urn:ex:a#2', { schemeBased: false })).toBe(false)
})

test('is idempotent', () => {
  fc.assert(
    fc.property(valid, options, (text, chosen) => {
      const once = normalize(text, chosen)
      expect(normalize(once, chosen)).toBe(once)
    }),
  )
})

test('keeps the target of a reference', () => {
  const target = (reference) => normalize(resolve(reference, 'http://h/1/2/3?q'))
  // Resolution takes `%2E` for a name, and normalization for a dot.
  const plain = valid.filter((text) => !text.includes('%2E'))
  fc.assert(fc.property(plain, (text) => target(normalize(text)) === target(text)))
})

test('the fast path agrees with the general one', () => {
  const agrees = (text) => {
    if (isIriReference(text)) expect(normalize(text)).toBe(normalizeReference(text, true))
    else expect(() => normalize(text)).toThrow(/RFC 3986/)
  }
  for (let byte = 0; byte < 256; byte++) agrees(`http://h/${escaped(byte).toUpperCase()}`)
  fc.assert(fc.property(fc.oneof(texts, nearlyNormal), agrees))
})

test('the WHATWG form is the serialization, and is idempotent', () => {
  fc.assert(
    fc.property(fc.oneof(texts, nearlyNormal), options, (text, chosen) => {
      const href = tryParse(text)?.href
      if (href === undefined) return void expect(() => normalizeUrl(text)).toThrow(/URL Standard/)
      expect(normalizeUrl(text)).toBe(href)
      const once = normalizeUrl(text, chosen)
      expect(normalizeUrl(once, chosen)).toBe(once)
    }),
  )
})

test.each([
  ['http://h/D%C3%BCrst', 'http://h/Dürst'],
  ['http://h/D%FCrst', 'http://h/D%FCrst'],
  ['http://xn--99zt52a.example.org/%e2%80%ae', 'http://xn--99zt52a.example.org/%E2%80%AE'],
  ['%C0%AF%ED%A0%80%C2%A0%25%2F%41', '%C0%AF%ED%A0%80%C2%A0%25%2FA'],
  ['%EE%80%80?%EE%80%80#%EE%80%80', '%EE%80%80?\ue000#%EE%80%80'],
  ['%F0%90%8C%80', '\u{10300}'],
])('%s as an IRI', (uri, iri) => {
  expect(toIri(uri)).toBe(iri)
})

test('toUri undoes toIri', () => {
  const piece = fc.oneof(
    fc.nat(255).map(escaped),
    fc.string({ unit: 'binary', maxLength: 2 }).map(encodeURIComponent),
    fc.constantFrom('/', '?'),
  )
  fc.assert(
    fc.property(fc.array(piece), (pieces) => {
      const uri = `http://h/${pieces.join('')}`
      const back = toUri(toIri(uri))
      return isUriReference(back) && equivalent(back, uri)
    }),
  )
})

test('takes 10 MB', () => {
  const plain = `http://h/${'abcdefghi/'.repeat(1e6)}`
  expect(normalize(plain) === plain && normalizeUrl(plain) === plain).toBe(true)
  expect(normalize(`http://h/${'%61bcd/../'.repeat(1e6)}`)).toBe('http://h/')
  const iri = 'éabcd'.repeat(1e6)
  expect(toIri(toUri(iri)) === iri).toBe(true)
}, 30_000)
