import { inspect } from 'node:util'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import {
  format,
  isIri,
  isIriReference,
  isUri,
  isUriReference,
  parse,
  tryParse,
  UriError,
  validate,
} from '../../src/index.js'
import { checkReference } from '../../src/uri/grammar.js'
import { ipLiterals, texts } from './arbitraries.js'
import { match } from './oracle.js'

const batches = (arbitrary: fc.Arbitrary<string>, check: (text: string) => void) =>
  fc.assert(fc.property(fc.array(arbitrary, { maxLength: 80, size: 'max' }), (batch) => batch.forEach(check)))

function agreesWithAbnf(text: string) {
  const asUri = match(text, 'uri')
  const asIri = match(text, 'iri')
  expect([isUriReference(text), isUri(text), isIriReference(text), isIri(text)], text).toEqual(
    [asUri, asUri?.scheme, asIri, asIri?.scheme].map((found) => found !== undefined),
  )
  const uri = tryParse(text)
  expect(uri === undefined, text).toBe(asIri === undefined)
  if (uri === undefined) return
  const { scheme, userinfo, host, port, path, query, fragment } = uri
  expect({ scheme, userinfo, host, port, path, query, fragment }).toEqual(asIri)
  expect([String(parse(text)), format(uri), String(uri.with({}))]).toEqual([text, text, text])
}

describe('against the ABNF', () => {
  test('references, near misses and noise', () => batches(texts, agreesWithAbnf))

  test('IP literals', () => batches(ipLiterals, (literal) => agreesWithAbnf(`//[${literal}]`)))

  test('each ASCII character and each edge of the IRI ranges, in each component', () => {
    const planeEdges = Array.from({ length: 17 }, (_, plane) => [plane << 16, (plane << 16) + 0xfffe]).flat()
    const edges = [0xa0, 0xd800, 0xe000, 0xf900, 0xfdd0, 0xfdf0, 0xfff0, 0xe1000, ...planeEdges.slice(1)]
    for (const code of [...Array(129).keys(), ...edges.flatMap((edge) => [edge - 1, edge])]) {
      for (const shape of [
        '_:',
        'a_:',
        's://_@h',
        's://_',
        's://h:_',
        '//[v1._]',
        '_',
        's://h/_',
        's://h?_',
        's://h#_',
      ]) {
        agreesWithAbnf(shape.split('_').join(String.fromCodePoint(code)))
      }
    }
  })

  test('more escapes than the fast path takes', () => {
    for (const start of ['s://h/', 's://h?', 's://h#', '']) {
      for (const end of ['', '%', '#']) agreesWithAbnf(start + '%20'.repeat(300) + end)
    }
  })

  test('the fast path equals the general path', () =>
    batches(texts, (text) => expect(validate(text)).toEqual(checkReference(text, true))))
})

describe('Uri', () => {
  test.each([
    ['//h', undefined, undefined],
    ['//@h', '', undefined],
    ['//kim:@h', 'kim', ''],
    ['//:a:b@h', '', 'a:b'],
  ])('user and password of %s', (text, user, password) => {
    expect(parse(text)).toMatchObject({ user, password })
  })

  test('is immutable', () => {
    expect(() => Object.assign(parse('http://a/'), { host: 'b' })).toThrow(TypeError)
  })

  test('prints its components, but no password, and serializes as its text', () => {
    const uri = parse('ftp://kim:secret@h/a')
    expect(inspect(uri, { breakLength: 200 })).toBe(
      "Uri { scheme: 'ftp', user: 'kim', password: '***', host: 'h', path: '/a' }",
    )
    expect(JSON.stringify(uri)).toBe('"ftp://kim:secret@h/a"')
  })

  test.each([
    ['s://u:p@h/a?q#f', { fragment: undefined, query: '' }, 's://u:p@h/a?'],
    ['s://u:p@h', { password: undefined }, 's://u@h'],
    ['s://u:p@h', { user: 'v', port: 8 }, 's://v:p@h:8'],
    ['s://u:p@h', { userinfo: undefined }, 's://h'],
    ['s://u:p@h', { userinfo: 'x' }, 's://x@h'],
    ['s://h//a', { host: undefined }, 's:/.//a'],
    ['urn:a:b', { scheme: undefined }, './a:b'],
  ])('%s with %o', (text, changes, expected) => {
    expect(String(parse(text).with(changes))).toBe(expected)
  })

  test.each([
    [{ query: 'a#b' }, 'invalid-character'],
    [{ host: 'a/b' }, 'invalid-character'],
    [{ host: 'a@b' }, 'invalid-character'],
    [{ user: 'a:b' }, 'invalid-character'],
    [{ scheme: '' }, 'invalid-scheme'],
    [{ port: -1 }, 'invalid-port'],
    [{ path: 'a' }, 'invalid-path'],
    [{ host: undefined }, 'missing-host'],
    [{ query: {} }, 'invalid-argument'],
  ])('refuses the change %o', (changes, code) => {
    expect(() => parse('s://h:1/').with(changes)).toThrow(expect.objectContaining({ code }))
  })
})

describe('faults', () => {
  test.each([
    ['../a b', 'invalid-character', 4, '3.3', 'a space is not allowed in a path; write it as %20'],
    ['s://a@b@h', 'invalid-character', 5, '3.2.1', '%40'],
    ['s://u@h|', 'invalid-character', 7, '3.2.2', '%7C'],
    ['//u@h:1/p?[', 'invalid-character', 10, '3.4', '%5B'],
    ['s:p?q#a#', 'invalid-character', 7, '3.5', '%23'],
    ['a\x1b', 'invalid-character', 1, '3.3', 'U+001B'],
    ['😀\ud800', 'invalid-character', 2, '3.3', 'surrogate'],
    ['/50%', 'invalid-percent-encoding', 3, '2.1', '%25'],
    ['1a:b', 'invalid-scheme', 0, '3.1', './'],
    [':a', 'missing-scheme', 0, '4.2', './'],
    ['s://h:8o', 'invalid-port', 7, '3.2.3', 'digits'],
    ['s://2001:db8::1', 'invalid-port', 9, '3.2.3', 'brackets'],
    ['s://[::1', 'invalid-ip-address', 4, '3.2.2', "add ']'"],
    ['s://[::1]x', 'invalid-ip-address', 9, '3.2.2', 'only a port'],
    ['s://[fe80::1%25en0]', 'invalid-ip-address', 12, '3.2.2', 'zone'],
    ['s://[1:2]', 'invalid-ip-address', 5, '3.2.2', 'eight'],
  ])('%j', (text, code, index, section, words) => {
    const expected = { code, index, section: `RFC 3986 §${section}`, reason: expect.stringContaining(words) }
    expect(validate(text)).toEqual(expected)
    expect(() => parse(text)).toThrow(UriError)
    expect(() => parse(text)).toThrow(expect.objectContaining(expected))
  })

  test('validate takes a rule', () => {
    expect(validate('é', 'uri-reference')?.reason).toContain('%C3%A9')
    expect(validate('é', 'iri')?.code).toBe('missing-scheme')
    expect(validate('s:é', 'iri')).toBeUndefined()
    expect(() => validate('a', 'url')).toThrow(UriError)
  })

  test.each([undefined, null, 12, new URL('http://a/')])('%s is not taken for its text', (value) => {
    expect([isUri(value), isIriReference(value), tryParse(value)]).toEqual([false, false, undefined])
    expect(() => parse(value)).toThrow(expect.objectContaining({ code: 'invalid-argument' }))
  })
})
