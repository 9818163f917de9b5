import fc from 'fast-check'
import { expect, test } from 'vitest'
import { rfc1630, rfc1808, rfc2396, UriError } from '../../src/historic/index.js'
import { resolve } from '../../src/uri/resolve.js'
import { bases, references } from '../uri/arbitraries.js'

const DIALECTS = Object.entries({ rfc1630, rfc1808, rfc2396 })
const BASE = 'http://a/b/c/d;p?q#f'

test.each([
  ['', BASE, 'http://a/b/c/d;p?q', BASE, 'http://a/b/c/d;p?q'],
  ['#', BASE, 'http://a/b/c/d;p?q#', 'http://a/b/c/d;p?q', 'http://a/b/c/d;p?q#'],
  ['?', BASE, 'http://a/b/c/?', 'http://a/b/c/d;p?q', 'http://a/b/c/?'],
  [';x', BASE, 'http://a/b/c/;x', 'http://a/b/c/d;x', 'http://a/b/c/;x'],
  [';x', 'http://a', 'http://a/;x', 'http://a/;x', 'http://a/;x'],
  ['.', BASE, 'http://a/b/c', 'http://a/b/c/', 'http://a/b/c/'],
  ['..', BASE, 'http://a/b/c/..', 'http://a/b/', 'http://a/b/'],
  ['HTTP:g', BASE, 'http://a/b/c/g', 'HTTP:g', 'HTTP:g'],
  ['http://x/./y?', BASE, 'http://x/./y?', 'http://x/./y?', 'http://x/./y?'],
  ['///g', BASE, 'http:///g', 'http://a/g', 'http:///g'],
  ['g;x/../y', BASE, 'http://a/b/c/y', 'http://a/b/c/g;x/../y', 'http://a/b/c/y'],
  ['g', 'http://a/b;p/c', 'http://a/b;p/g', 'http://a/g', 'http://a/b;p/g'],
  ['g', 'http://a', 'http://a/g', 'http://a/g', 'http://a/g'],
  ['g', 'http://a?q/r', 'http://a/g', 'http://a?q/g', 'http://a/g'],
  ['g', 'file:///a/b', 'file:///a/g', 'file:///a/g', 'file:///a/g'],
  ['/g', 'http://a', 'http://a/g', 'http://a/g', 'http://a/g'],
  ['/g', 's://a//b/c', 's://a//b/g', 's://a/g', 's://a/g'],
  ['///g', 's://a/b///c/d', 's://a/b///g', 's://a/g', 's:///g'],
  ['//g', 's://a///b//c/d', 's://a///b//g', 's://g', 's://g'],
])('%j against %s', (reference, base, ...targets) => {
  expect(DIALECTS.map(([, { resolve }]) => resolve(reference, base))).toEqual(targets)
})

/** RFC 2396 §5.2 step 6, c to f, as the string searches that it describes. */
function collapseByPatterns(merged) {
  let path = merged.replace(/(?<=\/)\.\//g, '').replace(/\/\.$/, '/')
  const parent = /(?<=\/)(?!\.\.\/)[^/]*\/\.\.\//
  while (parent.test(path)) path = path.replace(parent, '')
  return path.replace(/(?<=\/)(?!\.\.\/)[^/]*\/\.\.$/, '')
}

test('merged paths equal those of the pattern matching in the RFCs', () => {
  const paths = fc.array(fc.constantFrom('a', 'b', '', '.', '..', '..', '.a', '...')).map((list) => list.join('/'))
  fc.assert(
    fc.property(
      paths,
      paths.filter((path) => /^[^/]/.test(path)),
      (directory, path) => {
        const target = `s://h${collapseByPatterns(`/${directory}/${path}`)}`
        for (const { resolve } of [rfc1808, rfc2396]) expect(resolve(path, `s://h/${directory}/x`)).toBe(target)
      },
    ),
    { numRuns: 2 * fc.readConfigureGlobal().numRuns },
  )
})

test.each(DIALECTS)('%s: explain, resolver and resolve agree, and what is inherited is the base’s', (_, dialect) => {
  fc.assert(
    fc.property(references, bases, (reference, base) => {
      try {
        resolve(reference, base)
      } catch {
        expect(() => dialect.resolve(reference, base)).toThrow(UriError)
        return
      }
      const explanation = dialect.explain(reference, base)
      expect(dialect.resolve(reference, base)).toBe(explanation.target)
      expect(dialect.resolver(base)(reference)).toBe(explanation.target)
      expect(JSON.parse(JSON.stringify(explanation))).toStrictEqual(explanation)
      for (const part of explanation.components) if (part.source === 'inherited') expect(part.value).toBe(part.base)
    }),
  )
})

test('RFC 1808 explains its parameters', () => {
  const sources = rfc1808.explain(';x', BASE).components.map(({ name, source }) => `${name} ${source}`)
  expect(sources.slice(2)).toEqual(['path inherited', 'params replaced', 'query dropped', 'fragment dropped'])
})

test.each(DIALECTS)('%s refuses bad input', (_, { resolve, explain }) => {
  for (const call of [resolve, explain]) {
    expect(() => call('g', '/a')).toThrow(expect.objectContaining({ code: 'relative-base' }))
    expect(() => call('g', undefined)).toThrow(expect.objectContaining({ code: 'invalid-argument' }))
    expect(() => call('a b', BASE)).toThrow(expect.objectContaining({ code: 'invalid-character', index: 1 }))
  }
})

test.each(DIALECTS)('%s explains 10 MB', (_, { explain }) => {
  const { target, excessParents } = explain(`${'a/../'.repeat(2_000_000)}../g`, 's://h/b')
  expect([target, excessParents]).toEqual(['s://h/../g', 1])
})
