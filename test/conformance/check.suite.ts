import assert from 'node:assert/strict'
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import fc from 'fast-check'
import { check, readLinks } from '../../src/site/index.js'
import type { Suite } from './suite.js'

const BROKEN = 200

/** Breaks links at random in a copy of a site: the check must find exactly those, beside what it found before. */
async function findsWhatIsBroken(site: string, slugs: 'github' | 'mdbook'): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'basepoint-'))
  try {
    cpSync(site, root, { recursive: true, verbatimSymlinks: true })
    const options = { siteUrl: 'https://example.com/docs/', slugs, threads: 1 }
    const key = ({ document, reference }) => `${realpathSync(join(root, document))} ${reference}`
    const before = new Set((await check(root, options)).findings.map(key))
    const sound = []
    for await (const { links } of readLinks(root, { ...options, only: 'internal' })) {
      sound.push(
        ...links.filter(
          (link) => /^(a\[href|img\[src|link|image|definition)/.test(link.kind) && /^[\w#./-]+$/.test(link.reference),
        ),
      )
    }
    const chosen = new Map()
    for (const link of fc.sample(
      fc.constantFrom(...sound.filter((_, index) => index % Math.ceil(sound.length / 5000) === 0)),
      { seed: 5, numRuns: BROKEN },
    )) {
      if (!before.has(key(link))) chosen.set(`${realpathSync(join(root, link.document))} ${link.span.end}`, link)
    }
    const expected = new Set(before)
    for (const link of [...chosen.values()].sort((a, b) => b.span.end - a.span.end)) {
      const bytes = readFileSync(join(root, link.document))
      const suffix = `-broken${link.span.end}`
      writeFileSync(
        join(root, link.document),
        Buffer.concat([bytes.subarray(0, link.span.end), Buffer.from(suffix), bytes.subarray(link.span.end)]),
      )
      expected.add(key(link) + suffix)
    }
    assert.ok(chosen.size > BROKEN / 4)
    assert.deepEqual(new Set((await check(root, options)).findings.map(key)), expected)
  } finally {
    rmSync(root, { recursive: true, force: true })
  }
}

export default {
  *'links broken at random are found'(data) {
    yield ['markdown-site', () => findsWhatIsBroken(join(data, 'markdown-site/src'), 'mdbook')]
    const { SITES } = process.env
    for (const name of SITES ? readdirSync(SITES) : [])
      yield [name, () => findsWhatIsBroken(join(SITES, name), 'github')]
  },
} satisfies Record<string, Suite>
