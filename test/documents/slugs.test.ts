import fc from 'fast-check'
import GithubSlugger from 'github-slugger'
import { describe, expect, test } from 'vitest'
import { extractLinks } from '../../src/documents/index.js'
import { INCLUDED_ANCHORS } from '../../src/documents/markdown/slugs.js'

const read = (text, slugs) => extractLinks(text, { format: 'markdown', url: 'https://example.com/', slugs })
const ids = (text, slugs) => read(text, slugs).anchors.sort().join(' ')

// The MkDocs and VitePress columns hold what those programs print, and where there are two ids, the other reading's.
test.each([
  ['# Größe & Café', 'größe--café', 'groe-cafe', 'große-cafe'],
  ['# Über', 'Über über', 'uber', 'uber'],
  ['# 🚀 Launch', '-launch', 'launch', '🚀-launch'],
  ['# :tada: Party', 'tada-party', 'party tada-party', 'party tada-party'],
  ['# Use `max_age` (v2.0)', 'use-max_age-v20', 'use-max_age-v20', 'use-max-age-v2-0'],
  ['# 1. A -- B &amp; <b>C</b> &copy;', '1-a----b--c- 1-a--b--c-', '1-a-b-c', '_1-a-b-amp-c-copy'],
  ['# `--a`', '--a', '-a', 'a'],
  ['# N\n# N\n# N', 'n n-1 n-2', 'n n_1 n_2', 'n n-1 n-2'],
  ['# a_1\n# a_1', 'a_1 a_1-1', 'a_1 a_2', 'a-1 a-1-1'],
  ['# 中文 标题\n# 中文 标题', '中文-标题 中文-标题-1', '_1 _2', '中文-标题 中文-标题-1'],
  ['# Own {#mine}\r\n# B { #b2 .c }\r\n# C {: #c2 } #', 'b2 c2 mine', 'b2 c2 mine', 'b2 c2 mine'],
  ['# Tight{#t}', 't', 'tightt', 't'],
  ['# Classy {.c}', 'classy', 'classy classy-c', 'classy'],
  ['# `code {#no}`', 'code-no', 'code-no', 'code-no'],
  ['# Esc \\{#e}', 'esc-e', 'esc-e', 'esc-e'],
  ['# Z {#n}\n# N', 'n', 'n n_1', 'n n-1'],
  ['# N\n# Z {#n}', 'n', 'n n_1', 'n'],
  ['p\n{#p}\n\n[l](u){#l} *e*{: id="e" } `a*{#no}` b {#no} c', '', 'e l p', 'e l p'],
  ['!!! note "T"\n\n    ## Inside\n\n#NoSpace', '', 'inside nospace', ''],
  ['a[^N]\n\n[^N]: z', 'footnote-N fr-N-1', 'fn:N fnref:N', ''],
])('%j', (text, ...expected) => {
  expect(['mdbook', 'mkdocs', 'vitepress'].map((slugs) => ids(text, slugs))).toEqual(expected)
})

test('GitHub has no explicit ids', () => {
  expect(ids('# Own {#mine}', 'github')).toBe('own-mine')
})

test('repeated ids are numbered as github-slugger numbers them', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom('a', 'a-1', 'a 2', 'a-1-1', 'B', '?'), { maxLength: 30 }), (titles) => {
      const slugger = new GithubSlugger()
      const expected = titles.map((title) => slugger.slug(title)).filter(Boolean)
      expect(read(titles.map((title) => `# ${title}\n`).join(''), 'github').anchors).toEqual(expected)
    }),
  )
})

test('links in an admonition or a tab are not code to MkDocs', () => {
  const text = '!!! note\n\n    [a](a.md)\n\n=== "Tab"\n\n    [b](b.md)\n\n        [c](code.md)'
  expect(read(text, 'mkdocs').links.map(({ reference }) => reference)).toEqual(['a.md', 'b.md'])
  expect(read(text, 'github').links).toEqual([])
})

describe.each([
  ['mdbook', '{{#include part.md}}'],
  ['mkdocs', '--8<-- "part.md"'],
  ['vitepress', '<!--@include: ./part.md-->'],
])('an include in %s', (slugs, line) => {
  test('is no link, and leaves the anchors open', () => {
    expect(read(line, slugs)).toMatchObject({ links: [], anchors: [INCLUDED_ANCHORS] })
  })

  test('hides nothing when it is in code', () => {
    expect(read(`\`\`\`\n${line}\n\`\`\`\n\nWrite \`${line}\`.`, slugs).anchors).toEqual([])
  })
})

test('an unknown generator is refused', () => {
  expect(() => read('', 'hugo')).toThrow(/github, mdbook, mkdocs, vitepress/)
})
