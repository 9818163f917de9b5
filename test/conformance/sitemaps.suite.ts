import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { readLinks } from '../../src/site/index.js'
import type { Suite } from './suite.js'

/** The page addresses that a plain search of the file finds. */
function listed(path: string): string[] {
  const bytes = readFileSync(path)
  const text = new TextDecoder().decode(path.endsWith('.gz') ? gunzipSync(bytes) : bytes)
  const pattern = path.includes('.txt')
    ? /^(http.*?)\s*$/gm
    : /<(?:\w+:)?(?:loc|link|sitemap)>\s*(http[^<\s]*)|<link[^>]* href="([^"]*)"/g
  return [...text.replace(/<!\[CDATA\[|]]>/g, '').matchAll(pattern)].map((match) =>
    (match[1] ?? match[2]).replaceAll('&amp;', '&'),
  )
}

export default {
  *'sitemap files'(data) {
    const folder = join(data, 'sitemaps')
    for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) =>
      name.includes('.'),
    )) {
      yield [
        name,
        async () => {
          const { value } = await readLinks(join(folder, name)).next()
          const expected = listed(join(folder, name))
          const references = value.links.map(({ reference }) => reference)
          assert.deepEqual(value.problems, [])
          assert.ok(expected.length > 0)
          assert.deepEqual(
            expected.filter((url) => !references.includes(url)),
            [],
          )
        },
      ]
    }
  },
} satisfies Record<string, Suite>
