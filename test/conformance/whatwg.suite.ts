import assert from 'node:assert/strict'
import { parse, tryParse, UriError } from '../../src/whatwg/index.js'
import { readJson, type Suite } from './suite.js'

const ATTRIBUTES = 'href origin protocol username password host hostname port pathname search hash'.split(' ')

/** The files mix cases with strings that are comments. */
function cases(data: string, file: string) {
  return readJson(data, 'wpt-url', file).filter((entry) => typeof entry === 'object')
}

function urls(file: string): Suite {
  return function* (data) {
    for (const expected of cases(data, file)) {
      const run = () => parse(expected.input, expected.base ?? undefined)
      yield [
        `${expected.input} against ${expected.base}`,
        () => {
          if (expected.failure) return assert.throws(run, UriError)
          const url = run()
          for (const name of ATTRIBUTES) if (name in expected) assert.equal(url[name], expected[name], name)
          assert.equal(parse(url.href).href, url.href)
        },
      ]
    }
  }
}

function hosts(file: string): Suite {
  return function* (data) {
    for (const { input, output } of cases(data, file)) {
      // An empty host cannot be put into an https URL with a path: "https:///x" has the host x.
      const url = input === '' ? 'https://' : `https://${input}/x`
      yield [input, () => assert.equal(tryParse(url)?.href, output ? `https://${output}/x` : undefined)]
    }
  }
}

const percentEncoding: Suite = function* (data) {
  for (const { input, output } of cases(data, 'percent-encoding.json')) {
    for (const encoding of Object.keys(output)) {
      yield [
        `${input} in ${encoding}`,
        () => {
          const url = parse(`https://example.com/?${input}#${input}`, undefined, { encoding })
          assert.deepEqual([url.search, url.hash], [`?${output[encoding]}`, `#${output['utf-8']}`])
        },
      ]
    }
  }
}

export default {
  'WPT urltestdata': urls('urltestdata.json'),
  'WPT urltestdata, JavaScript only': urls('urltestdata-javascript-only.json'),
  'WPT toascii': hosts('toascii.json'),
  'WPT IdnaTestV2': hosts('IdnaTestV2.json'),
  'WPT IdnaTestV2, removed': hosts('IdnaTestV2-removed.json'),
  'WPT percent-encoding': percentEncoding,
}
