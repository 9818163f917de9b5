import { inspect } from 'node:util'
import { describe, expect, test } from 'vitest'
import { parse, resolve, resolver, tryParse, UriError } from '../../src/whatwg/index.js'

function errorOf(run) {
  try {
    run()
  } catch (error) {
    expect(error).toBeInstanceOf(UriError)
    return error
  }
  throw new Error('nothing was thrown')
}

test.each([
  [' ..\\a\tb c\n', 'http://h/x/y/z', 'http://h/x/ab%20c'],
  ['', 'http://h/a?q#f', 'http://h/a?q'],
  ['http:g', 'http://h/a/b', 'http://h/a/g'],
  ['https:g', 'http://h/a/b', 'https://g/'],
  ['../../../x', 'file:///C:/a/b', 'file:///C:/x'],
  ['/x', 'file:///C:/a/b', 'file:///C:/x'],
  ['x', 'file:///C:', 'file:///C:/x'],
  ['D|/x', 'file:///C:/a/b', 'file:///D:/x'],
  ['..//b', 'x:/a/', 'x:/.//b'],
  ['#f', 'mailto:a?b', 'mailto:a?b#f'],
  ['data:a  #f', 'http://h/', 'data:a %20#f'],
  ['//Faß.de', 'http://h/', 'http://xn--fa-hia.de/'],
  ['//XN--a.de', 'http://h/', 'http://xn--a.de/'],
  ['//💩a@h', 'http://h/', 'http://%F0%9F%92%A9a@h/'],
  ['\ud83d\t\udca9', 'http://h/', 'http://h/%EF%BF%BD%EF%BF%BD'],
])('%j against %s is %s', (reference, base, target) => {
  expect([resolve(reference, base), resolver(base)(reference), parse(reference, parse(base)).href]).toEqual([
    target,
    target,
    target,
  ])
})

test('a URL is read-only and prints as its attributes or its text', () => {
  const url = parse('HTTP://h:80/a')
  expect(() => Object.assign(url, { host: 'x' })).toThrow(TypeError)
  expect([`${url}`, JSON.stringify(url)]).toEqual(['http://h/a', '"http://h/a"'])
  expect(inspect(url)).toContain("pathname: '/a'")
})

describe('errors', () => {
  test.each([
    ['a/b', 'missing-base', 0],
    ['https://', 'missing-host', 8],
    ['x://u@/', 'missing-host', 6],
    ['https://a b/', 'invalid-host', 9],
    ['  ht\ntps://a\t<b/', 'invalid-host', 13],
    ['https://u:p@a%20b/', 'invalid-host', 12],
    ['https://a\u200d/', 'invalid-host', 8],
    ['file://a:1/', 'invalid-host', 8],
    ['http://1.2.3.256/', 'invalid-ip-address', 7],
    ['http://[::1/', 'invalid-ip-address', 7],
    ['http://h:8o/', 'invalid-port', 10],
    ['http://h:65536/', 'invalid-port', 9],
  ])('%j is %s at %i', (input, code, index) => {
    expect(errorOf(() => parse(input))).toMatchObject({ code, index, input })
    expect(tryParse(input)).toBeUndefined()
  })

  test('a bad base is blamed, even beside an absolute reference', () => {
    expect(errorOf(() => resolve('http://h/', '/a'))).toMatchObject({ code: 'relative-base', input: '/a' })
    expect(errorOf(() => resolver('http://a b/'))).toMatchObject({ code: 'invalid-host', index: 8 })
    expect(errorOf(() => resolve('a', 'mailto:b'))).toMatchObject({ code: 'opaque-base', input: 'a' })
    expect(tryParse('http://h/', '')).toBeUndefined()
  })

  test('a missing argument or an unknown encoding is refused', () => {
    expect(errorOf(() => resolve(undefined, 'http://h/')).code).toBe('invalid-argument')
    expect(errorOf(() => resolve('a', undefined)).code).toBe('invalid-argument')
    expect(errorOf(() => resolver('http://h/', { encoding: 'utf-9' })).code).toBe('invalid-argument')
  })
})

describe("the document's encoding", () => {
  test.each([
    ['EUC-KR', '%C7%D1%26%23233%3B'],
    [' Latin1 ', '%26%2354620%3B%E9'],
    ['UTF-16LE', '%ED%95%9C%C3%A9'],
    ['utf-16', '%ED%95%9C%C3%A9'],
    ['replacement', '%ED%95%9C%C3%A9'],
  ])('%s applies to the query alone', (encoding, query) => {
    expect(resolver('http://h/', { encoding })('é?한é#é')).toBe(`http://h/%C3%A9?${query}#%C3%A9`)
  })

  test('does not apply to WebSockets, other schemes or the base', () => {
    const target = resolver('http://h/?é', { encoding: 'windows-1252' })
    expect(['ws://h/?é', 'x:?é', '#f'].map(target)).toEqual(['ws://h/?%C3%A9', 'x:?%C3%A9', 'http://h/?%C3%A9#f'])
  })
})

describe('10 MB of input', () => {
  const fill = (unit) => unit.repeat(1e7 / unit.length)

  test.each([
    ['segments', () => fill('a/'), () => `http://h/${fill('a/')}`],
    ['parents', () => `${fill('../')}x`, () => 'http://h/x'],
    ['descents then parents', () => `${'a/'.repeat(2e6)}${'%2e./'.repeat(2e6)}`, () => 'http://h/'],
    ['alternating dots', () => fill('a/b/../'), () => `http://h/${fill('a/b/../').replaceAll('b/../', '')}`],
    ['non-ASCII text', () => fill('éé'), () => `http://h/${encodeURI(fill('éé'))}`],
    ['newlines', () => `a${fill('\n')}b`, () => 'http://h/ab'],
    ['labels', () => `http://${fill('a.')}b`, () => `http://${fill('a.')}b/`],
    ['hexadecimal digits in a host', () => `http://${fill('a')}1/`, () => `http://${fill('a')}1/`],
    ['at signs', () => `//${fill('@')}@h`, () => `http://${fill('%').replaceAll('%', '%40')}@h/`],
  ])('%s', (_, reference, target) => {
    expect(resolve(reference(), 'http://h/') === target()).toBe(true)
  })

  test('a huge international host is refused', () => {
    expect(errorOf(() => parse(`http://${fill('é')}/`)).code).toBe('too-large')
  })
})
