import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { join } from '../../src/uri/join.js'
import { relativize } from '../../src/uri/relativize.js'
import { resolve } from '../../src/uri/resolve.js'
import { isIriReference } from '../../src/uri/validate.js'
import { relativize as relativizeUrl } from '../../src/whatwg/relativize.js'
import { tryParse } from '../../src/whatwg/resolve.js'
import cases from '../fixtures/uri.json' with { type: 'json' }
import { bases, references } from './arbitraries.js'

const FORMS = { 'path-relative': /^[^/?#]/, 'root-relative': /^\/(?!\/)/, 'scheme-relative': /^\/\// }
const valid = references.filter(isIriReference)

/** Every string of up to `length` characters, shortest first. */
function strings(alphabet, length) {
  const all = ['']
  for (const text of all) if (text.length < length) all.push(...[...alphabet].map((next) => text + next))
  return all
}

const dialects = {
  rfc3986: {
    relativize,
    follow: (reference, base) => (isIriReference(reference) ? resolve(reference, base) : undefined),
    bases: 's://a s://a/a/a/a?a s://a//a//a s:///a/../a/.. s: s:a s:a/a/a s:/a/a s:/.//a s:../a'.split(' '),
  },
  whatwg: {
    relativize: relativizeUrl,
    follow: (reference, base) => tryParse(reference, base)?.href,
    bases: 'http://a/a/a/a?a http://a//a// s://a s:/.//a/a s:a?a file:///a/a file:///a:/a/a file:///a:'.split(' '),
  },
}

test.each(cases.filter(({ op }) => op === 'relativize'))('$id', ({ dialect, args, expected }) => {
  expect(dialects[dialect].relativize(...args)).toBe(expected)
})

describe.each(Object.entries(dialects))('%s', (_, { relativize, follow, bases: awkwardBases }) => {
  const all = [...strings('a/.:?#', 4), ...strings('a/.:', 6)].sort((a, b) => a.length - b.length)

  test.each(awkwardBases)('nothing shorter leads anywhere from %s', (base) => {
    const shortest = new Map()
    for (const reference of all) {
      const target = follow(reference, base)
      if (target !== undefined && !shortest.has(target)) shortest.set(target, reference)
    }
    const wrong = [...shortest]
      .map(([target, best]) => ({ target, best, found: relativize(target, base) }))
      .filter(({ target, best, found }) => follow(found, base) !== target || found.length > best.length)
    expect(wrong.slice(0, 5)).toEqual([])
  })

  test('every form resolves back, and none beats the shortest', () => {
    const anyBase = fc.oneof(bases, fc.constantFrom(...awkwardBases))
    const drives = fc.constantFrom('/C:/x', './C|/x', '/a:/b:/c', '/a:', '///x', '../a:/', './a%7C')
    fc.assert(
      fc.property(anyBase, fc.oneof(valid, valid, drives), (base, reference) => {
        const target = follow(reference, base)
        fc.pre(target !== undefined && follow(target, base) === target)
        const shortest = relativize(target, base)
        expect(follow(shortest, base)).toBe(target)
        for (const [form, shape] of Object.entries(FORMS)) {
          const found = relativize(target, base, { form })
          expect(follow(found, base)).toBe(target)
          expect(found.length).toBeGreaterThanOrEqual(shortest.length)
          if (found !== target) expect(found).toMatch(shape)
        }
      }),
    )
  })

  test.each([
    ['http://h/a/b/c#f', 'path-relative', 'c#f'],
    ['http://h/a/b/', 'path-relative', './'],
    ['http://h/', 'path-relative', '../../'],
    ['http://h/a/b/d', 'root-relative', '/a/b/d'],
    ['http://h/', 'scheme-relative', '//h/'],
    ['http://other/a', 'path-relative', 'http://other/a'],
    ['http://u@h/a', 'root-relative', 'http://u@h/a'],
    ['https://h/a', 'scheme-relative', 'https://h/a'],
  ])('%s as %s', (target, form, expected) => {
    expect(relativize(target, 'http://h/a/b/c', { form })).toBe(expected)
  })

  test('refuses a relative target or base, and an unknown form', () => {
    expect(() => relativize('a', 'http://h/')).toThrow(/scheme/)
    expect(() => relativize('http://h/', 'a')).toThrow(expect.objectContaining({ code: 'relative-base' }))
    expect(() => relativize('http://h/', 'http://h/', { form: 'root' })).toThrow(/form is unknown/)
  })

  test('takes 10 MB', () => {
    const deep = `http://h/${'abcdefghi/'.repeat(1e6)}`
    expect(relativize(`${deep}x`, deep)).toBe('x')
    expect(relativize('http://h/x', deep, { form: 'path-relative' }) === `${'../'.repeat(1e6)}x`).toBe(true)
  })
})

test('a target with dot segments, which no reference leads to, is returned', () => {
  expect(relativize('http://h/a/../b', 'http://h/')).toBe('http://h/a/../b')
})

describe('join', () => {
  test.each([
    ['../b/y.json', 'a/x.json', 'b/y.json'],
    ['../../y', '../a/x', '../../y'],
    ['..', 'a/x', './'],
    ['../b:c', 'a/x', './b:c'],
    ['#f', '', '#f'],
    ['../../y', '/a/x', '/y'],
    ['y', 'http://h/a/x', 'http://h/a/y'],
  ])('%s on %s', (reference, base, expected) => {
    expect(join(reference, base)).toBe(expected)
  })

  test('leads where the base and then the reference do', () => {
    const outer = 'http://h/1/2/3/4?q'
    const relative = valid.filter((text) => !/^[^/?#]*:/.test(text))
    fc.assert(
      fc.property(valid, relative, (reference, base) => {
        expect(resolve(join(reference, base), outer)).toBe(resolve(reference, resolve(base, outer)))
      }),
    )
  })

  test('takes 10 MB', () => {
    const climb = '../'.repeat(1.7e6)
    expect(join(climb, climb) === climb + climb).toBe(true)
  })
})
