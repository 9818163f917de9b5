import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { FORMATS } from '../../src/documents/formats.js'
import { assertAgreesWithParse5, inScanner, inTree } from '../support/html-oracle.js'
import { readJson, type Suite } from './suite.js'

/** Few of these inputs have a link, so each is also tried with links after it and with an anchor in every tag. */
function* withProbes(input: string): Generator<string> {
  let count = 0
  yield input
  yield `${input}<img src=after id=after>`
  yield `${input}"'><img src=after id=after>`
  yield input.replace(/<[a-z][a-z\d]*(?=[\s/>])/gi, (tag) => `${tag} id=t${count++} `)
}

function agrees(input: string): void {
  for (const text of withProbes(input)) assertAgreesWithParse5(text)
}

const filesOf = (folder: string, extension: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => name.endsWith(extension))
    .map((name) => join(folder, name))

const suites: Record<string, Suite> = {
  *'html5lib tokenizer inputs, against parse5'(data) {
    for (const file of filesOf(join(data, 'html5lib/tokenizer'), '.test')) {
      const { tests, xmlViolationTests } = readJson(file)
      for (const { input, doubleEscaped } of tests ?? xmlViolationTests) {
        const text = doubleEscaped
          ? input.replace(/\\u(\w{4})/g, (_, hex) => String.fromCharCode(Number(`0x${hex}`)))
          : input
        yield [input, () => [text, `<a href="${text}">`, `<a href=${text}>`].forEach(agrees)]
      }
    }
  },
  *'html5lib tree-construction inputs, against parse5'(data) {
    for (const file of filesOf(join(data, 'html5lib/tree-construction'), '.dat')) {
      for (const [, input] of readFileSync(file, 'utf8').matchAll(/(?:^|\n)#data\n(.*?)\n?#errors/gs)) {
        yield [input, () => agrees(input)]
      }
    }
  },
}

if (process.env.SITES !== undefined) {
  suites['pages of real sites, against parse5'] = function* () {
    for (const file of filesOf(process.env.SITES, '.html')) {
      const bytes = readFileSync(file)
      const text = legacyHookDecode(bytes, FORMATS.html.encoding(bytes, undefined))
      yield [file, () => assert.deepEqual(inScanner(bytes), inTree(text))]
    }
  }
}

export default suites
