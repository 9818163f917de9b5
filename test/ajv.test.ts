import Ajv from 'ajv'
import Ajv2020 from 'ajv/dist/2020.js'
import fc from 'fast-check'
import fastUri from 'fast-uri'
import { expect, test } from 'vitest'
import { uriResolver } from '../src/ajv/index.js'

const NUMBER = { type: 'number' }
const defs = (id, name = 'n') => ({ $id: id, definitions: { [name]: NUMBER } })

test.each([
  ['no base', [], { definitions: { 'Map<a,b>': NUMBER }, $ref: '#/definitions/Map<a,b>' }],
  ['escaped pointer', [], { definitions: { 'é ~/%': NUMBER }, $ref: '#/definitions/%C3%A9%20~0~1%25' }],
  ['relative base', [defs('b/y.json')], { $id: 'a/x.json', $ref: '../b/y.json#/definitions/n' }],
  ['tilde and case', [defs('http://a/~k')], { $ref: 'HTTP://A/%7Ek#/definitions/n' }],
  ['default port', [defs('http://a/')], { $ref: 'http://a:80#/definitions/n' }],
  ['URN', [defs('urn:example:a')], { $ref: 'urn:example:a#/definitions/n' }],
  ['nested id', [], { $id: 'http://a/b/', definitions: { x: { $id: 'c/%7ed', ...NUMBER } }, $ref: 'c/~d' }],
])('%s', (_, schemas, schema) => {
  for (const Validator of [Ajv, Ajv2020]) {
    for (const options of [{ uriResolver }, {}]) {
      const validate = new Validator({ ...options, schemas }).compile(schema)
      expect([validate(1), validate('1')]).toEqual([true, false])
    }
  }
})

test('an id with a space, and a pointer with a stray percent sign, are followed', () => {
  const validate = new Ajv({ uriResolver, schemas: [defs('é x', '50%')] }).compile({ $ref: 'é x#/definitions/50%' })
  expect([validate(1), validate('1')]).toEqual([true, false])
})

test('resolves as fast-uri does', () => {
  const { resolve, parse, serialize } = uriResolver
  const bases = fc.constantFrom(
    '',
    'a.json',
    'a/b/c.json',
    '/a/b',
    'http://A.example/x/y?q',
    'https://a:443/%7e/',
    'file:///a/b',
  )
  const references = fc
    .tuple(
      fc.constantFrom('', '/', '../', './', '//B/', 'http://b/'),
      fc.constantFrom('x', 'x/../y', '%7Ex/%2f', 'x?y'),
      fc.constantFrom('', '#a', '#/a<b>'),
    )
    .map((parts) => parts.join(''))
  fc.assert(
    fc.property(bases, fc.oneof(references, fc.constantFrom('', '#/a')), (base, reference) => {
      const target = resolve(base, reference)
      expect(target).toBe(fastUri.resolve(base, reference))
      expect(serialize(parse(target))).toBe(fastUri.serialize(fastUri.parse(target)))
    }),
  )
})
