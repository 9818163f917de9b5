import { equal } from 'node:assert/strict'
import { rfc1630, rfc1808, rfc2396 } from '../../src/historic/index.js'
import { readJson, type Suite } from './suite.js'

function examples(name, { resolve, explain }): Suite {
  return function* (data) {
    for (const { reference, base, expected } of readJson(data, 'rfc', 'resolution-examples.json')[name]) {
      const target = expected.replace('(current document)', base)
      yield [
        `${reference} against ${base}`,
        () => {
          equal(resolve(reference, base), target)
          equal(explain(reference, base).target, target)
        },
      ]
    }
  }
}

export default {
  'RFC 1630 examples': examples('rfc1630', rfc1630),
  'RFC 1808 examples': examples('rfc1808', rfc1808),
  'RFC 2396 examples': examples('rfc2396', rfc2396),
} satisfies Record<string, Suite>
