import { equal } from 'node:assert/strict'
import { isIri, isIriReference, isUri, isUriReference, resolve } from '../../src/index.js'
import { IPV4_ADDRESS, isIpv6Address } from '../../src/syntax/ip.js'
import { readJson, type Suite } from './suite.js'

const isIpv4Address = (text: string): boolean => new RegExp(`^${IPV4_ADDRESS}$`).test(text)

function* resolutions(cases): ReturnType<Suite> {
  for (const { reference, base, expected, backwardCompatible } of cases) {
    yield [
      `${reference} against ${base}`,
      () => {
        equal(resolve(reference, base), expected)
        if (backwardCompatible) equal(resolve(reference, base, { strict: false }), backwardCompatible)
      },
    ]
  }
}

const FORMATS = {
  uri: isUri,
  'uri-reference': isUriReference,
  iri: isIri,
  'iri-reference': isIriReference,
  ipv4: isIpv4Address,
  ipv6: isIpv6Address,
}

export default {
  'RFC 3986 examples': (data) => resolutions(readJson(data, 'rfc', 'resolution-examples.json').rfc3986),
  'W3C IRI resolution': (data) => resolutions(readJson(data, 'rdf-iri-resolution', 'cases.json')),
  *'JSON Schema formats'(data) {
    for (const [format, accepts] of Object.entries(FORMATS)) {
      const tests = readJson(data, 'json-schema-format', `${format}.json`).flatMap((group) => group.tests)
      for (const { data: text, valid } of tests) {
        if (typeof text === 'string') yield [`${format} ${text}`, () => equal(accepts(text), valid)]
      }
    }
  },
} satisfies Record<string, Suite>
