import fc from 'fast-check'
import { expect, test } from 'vitest'
import { explain } from '../../src/uri/explain.js'
import { resolve } from '../../src/uri/resolve.js'
import { isSameDocument } from '../../src/uri/same-document.js'
import { isIriReference } from '../../src/uri/validate.js'
import { bases, references } from './arbitraries.js'

const BASE = 'http://a/b/c?q#f'

test('each step has its value and section', () => {
  const { steps, excessParents } = explain('./../../g', BASE)
  expect(steps.map(({ action, value, section }) => [action, value, section.split('§')[1]])).toEqual([
    ['classify', 'relative-path', '5.2.2'],
    ['inherit', 'http', '5.2.2'],
    ['inherit', 'a', '5.2.2'],
    ['merge', '/b/./../../g', '5.2.3'],
    ['remove-dot', undefined, '5.2.4'],
    ['remove-parent', 'b', '5.2.4'],
    ['excess-parent', undefined, '5.2.4'],
    ['recompose', 'http://a/g', '5.3'],
  ])
  expect(excessParents).toBe(1)
})

test.each([
  ['http:g', 'absolute', 'replaced dropped replaced dropped dropped'],
  ['//a/b', 'network-path', 'inherited replaced replaced dropped dropped'],
  ['/g', 'absolute-path', 'inherited inherited replaced dropped dropped'],
  ['g#s', 'relative-path', 'inherited inherited merged dropped replaced'],
  ['?', 'query-only', 'inherited inherited inherited replaced dropped'],
  ['#', 'fragment-only', 'inherited inherited inherited inherited replaced'],
  ['', 'empty', 'inherited inherited inherited inherited dropped'],
])('%j is %s', (reference, form, sources) => {
  const explanation = explain(reference, BASE)
  expect([explanation.form, explanation.components.map(({ source }) => source).join(' ')]).toEqual([form, sources])
})

test('the non-strict reading is explained', () => {
  const { form, steps } = explain('http:g', BASE, { strict: false })
  expect([form, steps[0].action]).toEqual(['relative-path', 'ignore-scheme'])
})

test('the explanation is plain data with the target of resolve', () => {
  fc.assert(
    fc.property(references.filter(isIriReference), bases, (reference, base) => {
      const explanation = explain(reference, base)
      expect(explanation.target).toBe(resolve(reference, base))
      expect(JSON.parse(JSON.stringify(explanation))).toStrictEqual(explanation)
    }),
  )
})

test('10 MB of dot segments are all counted, and a thousand are listed', () => {
  const { steps, excessParents } = explain(`${'../'.repeat(3_400_000)}g`, BASE)
  expect([steps.length, steps.at(-2).action, excessParents]).toEqual([1006, 'elide', 3_399_999])
})

test('the same document is judged after resolution', () => {
  for (const same of ['', '#s', '?q', '../b/c?q#s', 'http://a/b/c?q']) expect(isSameDocument(same, BASE)).toBe(true)
  for (const other of ['?', 'c', '.', 'HTTP://a/b/c?q']) expect(isSameDocument(other, BASE)).toBe(false)
})
