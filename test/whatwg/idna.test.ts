import fc from 'fast-check'
import { toASCII } from 'tr46'
import { expect, test } from 'vitest'
import { commonDomainToAscii } from '../../src/whatwg/idna.js'

const byTables = (domain) => toASCII(domain, { checkBidi: true, checkJoiners: true })
const taken = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code)).filter(commonDomainToAscii)

test('every character that the shortcut takes gives what tr46 gives, alone and beside either direction', () => {
  expect(taken.length).toBeGreaterThan(30_000)
  const domains = taken.flatMap((character) => [character, `a${character}`, `${character}1.א`])
  expect(domains.filter((domain) => ![undefined, byTables(domain)].includes(commonDomainToAscii(domain)))).toEqual([])
}, 30_000)

test('the shortcut agrees with tr46 on whole domains, or declines', () => {
  const anyOf = (list) => fc.nat(list.length - 1).map((index) => list[index])
  const unit = fc.oneof(
    anyOf(taken),
    anyOf(taken.filter((character) => character < '\u4e00')),
    fc.constantFrom(...'..-_1aAאבا', 'xn--', 'XN--', 'Σ', 'İ', '\u0301', '\u200d'),
  )
  fc.assert(
    fc.property(fc.array(fc.string({ unit, maxLength: 7 }), { minLength: 20, maxLength: 20 }), (domains) => {
      for (const domain of domains) expect([undefined, byTables(domain)]).toContain(commonDomainToAscii(domain))
    }),
  )
  const longest = `${'a'.repeat(252)}\ud7a3`
  expect(commonDomainToAscii(longest)).toBe(byTables(longest))
})
