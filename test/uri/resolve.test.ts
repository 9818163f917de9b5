import { gzipSync } from 'node:zlib'
import { build } from 'esbuild'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { isIri, resolve, resolver, UriError } from '../../src/index.js'
import { bases, references, texts } from './arbitraries.js'
import * as oracle from './oracle.js'

test('fast and general paths both equal the pseudocode of §5.2, and refuse what the ABNF refuses', () => {
  const batch = fc.array(fc.oneof(references, texts), { maxLength: 60, size: 'max' })
  fc.assert(
    fc.property(bases, batch, (base, batch) => {
      const resolveHere = resolver(base)
      for (const reference of batch) {
        if (oracle.match(reference, 'iri') === undefined) {
          expect(() => resolveHere(reference)).toThrow(UriError)
          continue
        }
        const target = oracle.resolve(reference, base)
        expect([resolveHere(reference), resolve(reference, base), isIri(target)]).toEqual([target, target, true])
        expect(resolve(reference, base, { strict: false })).toBe(oracle.resolve(reference, base, false))
      }
    }),
  )
})

test.each([
  ['', 'http://a/b?q#f', 'http://a/b?q'],
  ['?', 'http://a/b?q', 'http://a/b?'],
  ['../../../g', 'http://a/b/c', 'http://a/g'],
  ['g', 'http://a/b?x/y#z/w', 'http://a/g'],
  ['%2E%2E/g', 'http://a/b/c', 'http://a/b/%2E%2E/g'],
  ['..//g', 's:/a/b', 's:/.//g'],
  ['#f', 'urn:a:b', 'urn:a:b#f'],
  ['../é', 'http://ü/a/b', 'http://ü/é'],
  [`${'../'.repeat(70)}g`, `s://h${'/a'.repeat(72)}`, 's://h/a/g'],
])('%j against %s', (reference, base, target) => {
  expect(resolve(reference, base)).toBe(target)
})

test('only the non-strict reading drops a scheme equal to the base', () => {
  expect(resolver('http://a/b/c')('http:g')).toBe('http:g')
  expect(resolver('http://a/b/c', { strict: false })('HTTP:g')).toBe('http://a/b/g')
})

test.each([
  ['/a', 'relative-base'],
  ['', 'relative-base'],
  ['http://a/ b', 'invalid-character'],
  [undefined, 'invalid-argument'],
])('the base %j is refused every time', (base, code) => {
  resolve('g', 'http://a/')
  for (const call of [() => resolve('s:g', base), () => resolve('g', base), () => resolver(base)]) {
    expect(call).toThrow(expect.objectContaining({ code }))
  }
})

test('a reference that is not a string is refused', () => {
  expect(() => resolve(undefined, 'http://a/')).toThrow(expect.objectContaining({ code: 'invalid-argument' }))
})

test('importing only resolve from the built package bundles to under 4 kB gzipped', async () => {
  const stdin = { contents: "export { resolve } from 'basepoint'", resolveDir: import.meta.dirname }
  const { outputFiles } = await build({
    stdin,
    bundle: true,
    logLevel: 'error',
    minify: true,
    format: 'esm',
    write: false,
  })
  expect(gzipSync(outputFiles[0].contents).length).toBeLessThan(4000)
})
