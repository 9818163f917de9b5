import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { assertAgreesWithMicromark } from '../support/markdown-oracle.js'
import type { Suite } from './suite.js'

const EXAMPLE = /^`{32} example.*\n([\s\S]*?)^\.\n/gm

function examplesIn(file: string): Suite {
  return function* (data) {
    const examples = [...readFileSync(join(data, file), 'utf8').matchAll(EXAMPLE)]
    for (const [index, [, written]] of examples.entries()) {
      const text = written.replaceAll('→', '\t')
      yield [
        `example ${index + 1}`,
        () => {
          for (const ending of ['\n', '\r\n', '\r']) assertAgreesWithMicromark(text.replaceAll('\n', ending))
        },
      ]
    }
  }
}

function* site(data: string): ReturnType<Suite> {
  const root = join(data, 'markdown-site')
  for (const path of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
    if (path.endsWith('.md')) yield [path, () => assertAgreesWithMicromark(readFileSync(join(root, path), 'utf8'))]
  }
}

const suites: Record<string, Suite> = {
  'CommonMark examples, against micromark': examplesIn('commonmark/spec.txt'),
  'GFM examples, against micromark': examplesIn('gfm/spec.txt'),
  'GFM extension examples, against micromark': examplesIn('gfm/extensions.txt'),
  'The Rust book, against micromark': site,
}

export default suites
