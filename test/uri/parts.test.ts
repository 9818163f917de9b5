import { fileURLToPath, pathToFileURL } from 'node:url'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { decode, encode, repair } from '../../src/uri/encode.js'
import { fromFileUri, toFileUri } from '../../src/uri/file.js'
import { maskPassword } from '../../src/uri/password.js'
import { appendQueryPair, queryPairs, removeQueryPairs, setQueryPair } from '../../src/uri/query.js'
import { redact } from '../../src/uri/redact.js'
import { credentials, requestTarget } from '../../src/uri/request.js'
import { pathSegments, removeSegmentParams, setSegmentName, setSegmentParam } from '../../src/uri/segments.js'

const anyText = fc.oneof(fc.string(), fc.string({ unit: 'binary' }))
const queries = fc.string({ unit: fc.constantFrom(...'a b & = + % %26 %7e %C3%A9 %FF ;'.split(' ')), minLength: 1 })

test('pairs read as URLSearchParams reads them', () => {
  fc.assert(
    fc.property(queries, (query) => {
      const pairs = queryPairs(`/p?${query}#x=1`, { plusAsSpace: true })
      expect(pairs.map(({ name, value }) => [name, value ?? ''])).toEqual([...new URLSearchParams(query)])
    }),
  )
})

test('a pair that is set reads back, and removing it restores every byte', () => {
  fc.assert(
    fc.property(queries, anyText, anyText, fc.boolean(), (query, suffix, value, plusAsSpace) => {
      const [before, name, options] = [`/p?${query}#f`, `new${suffix}`, { plusAsSpace }]
      const after = setQueryPair(before, name, value, options)
      expect(queryPairs(after, options)).toEqual([...queryPairs(before, options), { name, value }])
      expect(removeQueryPairs(after, name, options)).toBe(before)
    }),
  )
})

test('a parameter that is set reads back, and removing it restores every byte', () => {
  fc.assert(
    fc.property(anyText, anyText, (suffix, value) => {
      const [before, name] = ['//h/a;x=%7e;;y/b?q', `new${suffix}`]
      const after = setSegmentParam(before, 0, name, value)
      expect(pathSegments(after)[0].params.at(-1)).toEqual({ name, value })
      expect(removeSegmentParams(after, -2, name)).toBe(before)
    }),
  )
})

test.each(
  [
    [
      queryPairs,
      ['?a+b=1+2&c'],
      [
        { name: 'a+b', value: '1+2' },
        { name: 'c', value: undefined },
      ],
    ],
    [queryPairs, ['#?a=1'], []],
    [setQueryPair, ['?x&%61=1&y&a=2', 'a', '3'], '?x&%61=3&y'],
    [appendQueryPair, ['/p#f', 'a', undefined], '/p?a#f'],
    [removeQueryPairs, ['/p?a=1#f', 'a'], '/p#f'],
    [removeQueryPairs, ['?a=1', 'a'], '?'],
    [
      pathSegments,
      ['/a%2Fb;v=1/'],
      [
        { name: 'a/b', params: [{ name: 'v', value: '1' }] },
        { name: '', params: [] },
      ],
    ],
    [setSegmentName, ['a;v=1/b', 0, 'x:y;z'], './x:y%3Bz;v=1/b'],
    [credentials, ['ftp://a/'], { user: 'anonymous', password: undefined }],
    [credentials, ['ftp://k%40m:@a/'], { user: 'k@m', password: '' }],
    [credentials, ['http://a/'], undefined],
    [requestTarget, ['http://u:p@a?é%20#f'], '/?%C3%A9%20'],
    [requestTarget, ['http://u:p@a:8/b#f', 'absolute'], 'http://a:8/b'],
    [requestTarget, ['https://[::1]/b', 'authority'], '[::1]:443'],
    [maskPassword, ['http://u:p@ss@a/b@c'], 'http://u:***@a/b@c'],
    [maskPassword, ['jdbc:postgresql://u:p/s#s@a/db'], 'jdbc:postgresql://u:***@a/db'],
    [maskPassword, ['http://[::1]:80/a:b@c'], 'http://[::1]:80/a:b@c'],
    [maskPassword, ['https:\\\\u:p\tw@a'], 'https:\\\\u:***@a'],
    [redact, ['https://token@a/b;sid=1/c?k=s&c2Vj==&bare#t=s'], 'https://***@a/b;sid=***/c?k=***&***&***#t=***'],
    [toFileUri, ['\\\\?\\UNC\\s\\share\\a', 'windows'], 'file://s/share/a'],
    [toFileUri, ['\\\\?\\C:\\a', 'windows'], 'file:///C:/a'],
    [toFileUri, ['\\\\localhost\\c$', 'windows'], 'file:////localhost/c$'],
    [fromFileUri, ['file://///s/share/../a', 'windows'], '\\\\s\\share\\a'],
    [fromFileUri, ['file:c|/../a', 'windows'], 'c:\\a'],
    [fromFileUri, ['file://C:/a', 'windows'], 'C:\\a'],
    [fromFileUri, ['FILE://localhost/a/%2e%2e/%EF%BF%BD?q#f', 'posix'], '/\uFFFD'],
  ].map(([run, args, expected]) => ({ name: run.name, run, args, expected })),
)('$name $args', ({ run, args, expected }) => {
  expect(run(...args)).toEqual(expected)
})

test.each([
  ['would lead elsewhere', () => setSegmentName('/a/b', 1, '..')],
  ['would lead elsewhere', () => removeSegmentParams('/a/%2e.;x/b', 1, 'x')],
  ['would lead elsewhere', () => setSegmentName('a/b', 0, '')],
  ['no such segment', () => setSegmentName('/a', 1, 'b')],
  ['needs a scheme and a host', () => requestTarget('/a')],
  ['not absolute', () => toFileUri('C:a', 'windows')],
  ['escaped separator', () => fromFileUri('file:///a/..%2Fb', 'posix')],
  ['escaped separator', () => fromFileUri('file:///C:/..%5cb', 'windows')],
  ['not UTF-8', () => fromFileUri('file:///%E9', 'posix')],
  ['has no host', () => fromFileUri('file://a/b', 'posix')],
  ['drive or a share', () => fromFileUri('file://./pipe/a', 'windows')],
])('refusal %#: %s', (message, run) => expect(run).toThrow(message))

const names = fc.array(
  anyText.filter((name) => !/^\.{0,2}$|[/\\\0]/.test(name)),
  { minLength: 1, maxLength: 4 },
)

test.each([
  ['posix', '/', '/'],
  ['windows', 'C:\\', '\\'],
  ['windows', '\\\\server\\share\\', '\\'],
])('%s paths under %s agree with node:url both ways', (platform, root, separator) => {
  const options = { windows: platform === 'windows' }
  fc.assert(
    fc.property(names, (parts) => {
      // A last plain name, because Node trims spaces and controls from the end.
      const path = root + [...parts, 'z'].join(separator)
      const uri = toFileUri(path, platform)
      expect(fromFileUri(uri, platform)).toBe(path)
      expect(fileURLToPath(uri, options)).toBe(path)
      const theirs = pathToFileURL(path, options).href
      expect(fromFileUri(theirs, platform)).toBe(fileURLToPath(theirs, options))
    }),
  )
})

// Quadratic work on this much would outlast the test's time limit many times over.
test.each(['a&', '%41', 'é ', '/;a', ':@'])(
  'a megabyte of %j',
  (unit) => {
    const text = unit.repeat(1_000_000 / unit.length)
    expect(decode(encode(text, 'segment')) === text).toBe(true)
    expect(repair(`/a${text} .`).endsWith('%20.')).toBe(true)
    expect(queryPairs(setQueryPair(`?${text}`, 'z', '1')).at(-1)).toEqual({ name: 'z', value: '1' })
    expect(pathSegments(setSegmentName(`/a${text}`, -1, 'z')).at(-1).name).toBe('z')
    expect(redact(`//u:p@h/${text}?k=${text}`).startsWith('//***@h/')).toBe(true)
  },
  30_000,
)
