import assert from 'node:assert/strict'
import { cpSync, lstatSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { check, move, readLinks } from '../../src/site/index.js'
import type { Suite } from './suite.js'

const siteUrl = 'https://example.com/docs/'

/** For each link where it leads, for each finding what it is, and for each document the bytes between its references. */
async function survey(root: string, slugs, place = (path: string): string => path) {
  const placed = (url) => url?.replace(/^https:\/\/example\.com\/docs\/([^?#]*)/, (_, path) => siteUrl + place(path))
  const documents = new Map()
  for await (const { document, links } of readLinks(root, { siteUrl, slugs })) {
    if (links.length === 0) continue
    const text = readFileSync(join(root, document), 'latin1')
    const between = links.map(({ span }, index) => text.slice(links[index - 1]?.span.end ?? 0, span.start))
    documents.set(place(document), {
      targets: links.map(({ target }) => placed(target)),
      rest: [...between, text.slice(links.at(-1).span.end)].join('\0'),
    })
  }
  const { findings } = await check(root, { siteUrl, slugs, threads: 1 })
  return {
    documents,
    findings: findings
      .map(({ document, line, code, target }) => `${place(document)} ${line} ${code} ${placed(target)}`)
      .sort(),
  }
}

const hundredPages = (root: string, extension: string) =>
  readdirSync(root)
    .filter((name) => name.endsWith(extension) && !name.startsWith('index.') && lstatSync(join(root, name)).isFile())
    .slice(0, 100)
    .map((name, index) => ({ from: name, to: `moved/${index % 3}/${name}` }))

/** Apache's translations share files through symbolic links, so all languages must move alike. */
const inEveryLanguage = (root: string) =>
  readdirSync(root)
    .filter((name) => lstatSync(join(root, name)).isDirectory() && readdirSync(join(root, name)).includes('mod'))
    .map((name) => ({ from: `${name}/mod`, to: `${name}/reference/modules` }))

async function keepsEverything(site: string, slugs, movesFor): Promise<void> {
  const root = mkdtempSync(join(tmpdir(), 'basepoint-'))
  try {
    cpSync(site, root, { recursive: true, verbatimSymlinks: true })
    const moves = movesFor(root)
    const place = (path) => {
      const page = slugs === 'mdbook' ? path.replace(/\.html$/, '.md') : path
      const rule = moves.find(({ from }) => `${page}/`.startsWith(`${from}/`))
      return rule === undefined
        ? path
        : rule.to.replace(/\.md$/, path.slice(path.lastIndexOf('.'))) + page.slice(rule.from.length)
    }
    const expected = await survey(root, slugs, place)
    assert.ok((await move(root, moves, { siteUrl, slugs })).links > 100)
    const actual = await survey(root, slugs)
    assert.deepEqual(actual.findings, expected.findings)
    assert.equal(actual.documents.size, expected.documents.size)
    for (const [document, was] of expected.documents) assert.deepEqual(actual.documents.get(document), was, document)
  } finally {
    rmSync(root, { recursive: true, force: true })
  }
}

export default {
  *'moves keep the link graph, the findings and every other byte'(data) {
    yield [
      'markdown-site',
      () => keepsEverything(join(data, 'markdown-site/src'), 'mdbook', (root) => hundredPages(root, '.md')),
    ]
    const { SITES } = process.env
    const plans = {
      python: () => [{ from: 'library', to: 'reference/stdlib' }],
      postgresql: (root) => hundredPages(root, '.html'),
      git: (root) => hundredPages(root, '.html'),
      apache: inEveryLanguage,
    }
    for (const [name, plan] of SITES ? Object.entries(plans) : [])
      yield [name, () => keepsEverything(join(SITES, name), 'github', plan)]
  },
} satisfies Record<string, Suite>
