import { expect, test } from 'vitest'
import { resolve, selectBase, UriError } from '../../src/index.js'

const all = { embedded: 's://e/', encapsulating: ['s://in/', 's://out/'], retrieval: 's://r/', default: 's://d/' }

test.each([
  [all, 's://e/', 'embedded'],
  [{ ...all, embedded: undefined }, 's://in/', 'encapsulating'],
  [{ ...all, embedded: undefined, encapsulating: [] }, 's://r/', 'retrieval'],
  [{ default: 's://d/?q#f' }, 's://d/?q', 'default'],
  [
    { embedded: 'e/#f', encapsulating: ['in/', 'out/'], retrieval: 'r/x', default: 's://d/' },
    's://d/r/out/in/e/',
    'embedded',
  ],
  [{ embedded: '', retrieval: 's://r/a?q' }, 's://r/a?q', 'embedded'],
  [{ retrieval: 's://r/a/b/..' }, 's://r/a/', 'retrieval'],
  [{ retrieval: 's://r/a/b/..', default: 's://d/' }, 's://r/a/', 'retrieval'],
])('%j', (candidates, base, source) => {
  expect(selectBase(candidates)).toEqual({ base, source, passedOver: [] })
})

test('unusable candidates are passed over, with the reason', () => {
  expect(selectBase({ embedded: 'a b', encapsulating: ['x/', '%'], retrieval: 's://r/', default: '/d' })).toEqual({
    base: 's://r/x/',
    source: 'encapsulating',
    passedOver: [
      { source: 'embedded', candidate: 'a b', reason: expect.stringContaining('a space') },
      { source: 'encapsulating', candidate: '%', reason: expect.stringContaining('%25') },
      { source: 'default', candidate: '/d', reason: expect.stringContaining('must be absolute') },
    ],
  })
})

test.each([{}, { embedded: 'a/', retrieval: '/b' }])('%j has no base', (candidates) => {
  expect(() => selectBase(candidates)).toThrow(UriError)
  expect(() => selectBase(candidates)).toThrow(expect.objectContaining({ code: 'missing-base' }))
})

test("another dialect's resolve judges every candidate", () => {
  const lenient = (reference, base) => resolve(reference.replaceAll(' ', '%20'), base.replaceAll(' ', '%20'))
  expect(selectBase({ embedded: 'c d/', retrieval: 's://r/a b/' }, { resolve: lenient }).base).toBe(
    's://r/a%20b/c%20d/',
  )
})

test('a failure that is not about the candidate is not swallowed', () => {
  const broken = () => {
    throw new RangeError('broken')
  }
  expect(() => selectBase(all, { resolve: broken })).toThrow(RangeError)
})
