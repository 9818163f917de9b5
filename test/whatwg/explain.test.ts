import fc from 'fast-check'
import { expect, test } from 'vitest'
import { explain } from '../../src/whatwg/explain.js'
import { tryParse, UriError } from '../../src/whatwg/index.js'

test.each([
  [
    ' ..\\%2E/x/../../a b',
    'http://a/b/c',
    'relative-path',
    'strip replace-backslashes classify inherit inherit merge remove-parent:b remove-dot remove-parent:x excess-parent normalize:path',
  ],
  ['http:g', 'http://a/b/c', 'relative-path', 'ignore-scheme classify inherit inherit merge'],
  ['HTTP://A:80/', 'http://a/b/c', 'absolute', 'classify normalize:scheme normalize:authority'],
  ['//x/', 'http://a/b/c', 'network-path', 'classify inherit'],
  ['/../x', 'file:///C:/a', 'absolute-path', 'classify inherit inherit merge excess-parent'],
  ['D:/x', 'file:///C:/a', 'absolute', 'classify normalize:scheme'],
  ['#é', 'urn:a:b', 'fragment-only', 'classify inherit inherit normalize:fragment'],
])('%j against %s', (reference, base, form, actions) => {
  const explanation = explain(reference, base)
  const steps = explanation.steps.map(({ action, value }) =>
    action === 'remove-parent' || action === 'normalize' ? `${action}:${value}` : action,
  )
  expect([explanation.form, steps.join(' ')]).toEqual([form, `${actions} recompose`])
})

test('the explanation is plain data with the target of parse, and what is inherited is the base’s', () => {
  const pieces = [
    '/',
    '/',
    '\\',
    '.',
    '..',
    '%2e',
    'a',
    'é',
    ' ',
    '\t',
    '?',
    '#',
    'http:',
    'file:',
    's:',
    'C|',
    ':',
    '@',
  ]
  const references = fc.array(fc.constantFrom(...pieces)).map((list) => list.join(''))
  const bases = fc.constantFrom('http://u@a:1/b/c?q#f', 'file:///C:/a/b', 'file://h/a', 's://h', 's:/a/b', 's:a?q')
  fc.assert(
    fc.property(references, bases, (reference, base) => {
      const url = tryParse(reference, base)
      if (url === undefined) {
        expect(() => explain(reference, base)).toThrow(UriError)
        return
      }
      const explanation = explain(reference, base)
      expect(explanation.target).toBe(url.href)
      expect(JSON.parse(JSON.stringify(explanation))).toStrictEqual(explanation)
      for (const part of explanation.components) if (part.source === 'inherited') expect(part.value).toBe(part.base)
    }),
    { numRuns: 1000 },
  )
})

test('10 MB is explained', () => {
  const { target, steps } = explain(`${'a/../'.repeat(2_000_000)}g`, 'http://h/b')
  expect([target, steps.length]).toEqual(['http://h/g', 1006])
})
