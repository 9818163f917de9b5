import { expect, test } from 'vitest'
import { isUriReference, parse, resolve } from '../../src/index.js'
import cases from '../fixtures/uri.json' with { type: 'json' }

const NAMES = ['scheme', 'userinfo', 'host', 'port', 'path', 'query', 'fragment']
const operations = {
  resolve,
  valid: isUriReference,
  parse: (text) => Object.fromEntries(NAMES.map((name) => [name, parse(text)[name] ?? null])),
}

test.each(cases.filter(({ op, dialect }) => dialect === 'rfc3986' && op in operations))(
  '$id',
  ({ op, args, expected }) => {
    expect(operations[op](...args)).toEqual(expected)
  },
)
