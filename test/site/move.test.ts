import { execFileSync } from 'node:child_process'
import { chmodSync, mkdirSync, readFileSync, readlinkSync, renameSync, statSync, symlinkSync } from 'node:fs'
import { join, posix } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { move, readLinks, relocate, rewrite } from '../../src/site/index.js'
import { basepoint, filesIn, folderWith, siteCases } from '../support/folder.js'

const siteUrl = 'https://example.com/docs/'
const page = (...references) => references.map((reference) => `<a href="${reference}">`).join('\n')
const pairs = (moves) => Object.entries(moves).map(([from, to]) => ({ from, to }))

async function moved(files, moves, options = {}) {
  const root = folderWith(files)
  await move(root, pairs(moves), options)
  return filesIn(root)
}

test.each(siteCases('move'))('$id', async ({ files, siteRoot, args, expected }) => {
  const root = folderWith(files)
  await move(root, args.moves, { siteUrl: siteRoot })
  expect(filesIn(root)).toEqual(expected)
})

test('each reference keeps its form and its spelling', async () => {
  const written = (name) =>
    page(
      `./d%69r/${name}?a&amp;b#c`,
      ` /docs/dir/${name} `,
      `//EXAMPLE.com:443/docs/dir/${name}`,
      `https://kim:pw@example.com/docs/dir/${name}`,
    )
  const after = await moved(
    { 'p.html': written('a.html') + page('dir/é 1.txt'), 'dir/a.html': '', 'dir/é 1.txt': '' },
    { 'dir/a.html': 'dir/ü #.html', 'dir/é 1.txt': 'dir/ü 2.txt' },
    { siteUrl },
  )
  expect(after['p.html']).toBe(written('%C3%BC%20%23.html') + page('dir/ü 2.txt'))
})

test('swaps and chains', async () => {
  const files = { 'a.html': page('b.html', 'c.html'), 'b.html': page('a.html'), 'c.html': 'c', 'd.html': 'd' }
  expect(
    await moved(files, { 'a.html': 'b.html', 'b.html': 'a.html', 'c.html': 'd.html', 'd.html': 'e/f.html' }),
  ).toEqual({
    'b.html': page('a.html', 'd.html'),
    'a.html': page('b.html'),
    'd.html': 'c',
    'e/f.html': 'd',
  })
})

test('a broken link follows its folder, and a link above the root keeps pointing there', async () => {
  const after = await moved(
    { 'a.md': '[](d/gone.md) [](../README.md) [](../../x)', 'README.md': '', 'd/x': '' },
    { d: 'e', 'a.md': 'n/a.md', 'README.md': 'R.md' },
  )
  expect(after['n/a.md']).toBe('[](../e/gone.md) [](../../README.md) [](../../../x)')
})

test.each([undefined, 'https://example.com/', siteUrl])(
  'served at %s, no link comes to climb above the root, so a move there and back changes nothing',
  async (siteUrl) => {
    const files = {
      'd/p.html': page('../x.html', '../gone', '../docs/y', '../../up'),
      'd/b.html': `<base href="../docs/">${page('y')}`,
      'x.html': '',
      'docs/y': '',
    }
    const root = folderWith(files)
    await move(root, pairs({ d: 'e/f/g' }), { siteUrl })
    await move(root, pairs({ 'e/f/g': 'd' }), { siteUrl })
    expect(filesIn(root)).toEqual(files)
  },
)

test('a reference that a strict dialect rejects still reaches what it did in a browser', async () => {
  const files = { 'p.html': page('a b.html', 'x'), 'a b.html': '', x: '' }
  const after = await moved(files, { 'p.html': 'n/p.html' }, { dialect: 'rfc3986' })
  expect(after['n/p.html']).toBe(page('../a b.html', '../x'))
})

test('the path before a placeholder is rewritten, and an alias is left', async () => {
  const left = ['%PUBLIC_URL%/x', '@/x.md', '~pkg/x.css']
  const files = { 'p.html': page('img/{{ name }}.png', '~real', ...left), 'img/a.png': '', '~real': '' }
  const after = await moved(files, { 'p.html': 'n/p.html', img: 'i' })
  expect(after['n/p.html']).toBe(page('../i/{{ name }}.png', '../~real', ...left))
})

test('malformed XML stops any move, since it may hide a link', async () => {
  const root = folderWith({ 'bad.svg': '<svg><a href="l%6Fgo.png', 'logo.png': '', 'x.md': '' })
  for (const from of ['logo.png', 'bad.svg', 'x.md']) {
    await expect(move(root, pairs({ [from]: `n/${from}` }))).rejects.toThrow('bad.svg:1:6')
  }
})

test('a declared base keeps pointing where it did, and its links then need no edit', async () => {
  const feed = (base) =>
    `<feed xmlns="http://www.w3.org/2005/Atom" xml:base="${base}"><link xml:base="in/" href="x"/></feed>`
  const files = {
    'p.html': `<base href="lib/">${page('x', '#f')}`,
    'f.xml': feed('lib/'),
    'lib/x': '',
    'lib/index.html': '',
  }
  expect(await moved(files, { 'p.html': 'n/p.html', lib: 'l', 'lib/index.html': 'i.html' })).toMatchObject({
    'n/p.html': `<base href="../l/">${page('x', '../i.html#f')}`,
    'f.xml': feed('l/'),
  })
})

test.each([
  [{}, 'd/index.html', 'e/index.html', ['d/', 'd', 'd/index.html'], ['e/', 'e', 'e/index.html']],
  [{}, 'd/index.html', 'e.html', ['d/#x', 'd'], ['e.html#x', 'e.html']],
  [{ extensions: ['.html'] }, 'd.html', 'e/f.html', ['d', 'd.html'], ['e/f', 'e/f.html']],
  [{ slugs: 'mdbook' }, 'd.md', 'e/README.md', ['d.html', 'd.md'], ['e/README.html', 'e/README.md']],
  [{ slugs: 'vitepress' }, 'd.md', 'e/f.md', ['d', './d.html'], ['e/f', './e/f.html']],
  [{ slugs: 'vitepress' }, 'public/d.png', 'public/e/f.png', ['/d.png'], ['/e/f.png']],
  [{ slugs: 'mkdocs' }, 'd.md', 'e/f.md', ['../d/', 'd.md'], ['../e/f/', 'e/f.md']],
  [{}, 'd/README.md', 'e.md', ['d/', 'd/#x'], ['d/', 'e.md#x']],
])('with %j, %s moves to %s', async (options, from, to, before, after) => {
  const markdown = (references) => references.map((reference) => `[](${reference})`).join(' ')
  expect((await moved({ 'p.md': markdown(before), [from]: '' }, { [from]: to }, options))['p.md']).toBe(markdown(after))
})

test('what MkDocs leaves to the browser starts at the URL of the page', async () => {
  const files = { 'index.md': '[](b/) [](b.md) ![](i.png) <img src="i.png">', 'b.md': '', 'i.png': '' }
  const after = await moved(files, { 'index.md': 'a.md' }, { slugs: 'mkdocs' })
  expect(after['a.md']).toBe('[](../b/) [](b.md) ![](i.png) <img src="../i.png">')
})

test('a link that a redirect brought to a moved file goes straight to it, and new rules are added', async () => {
  const root = folderWith({
    _redirects: '/old /a.html\r\n/out https://example.org/',
    'p.html': page('old', 'out'),
    'a.html': '',
    'd/x': '',
  })
  const { notes } = await move(root, pairs({ 'a.html': 'b c.html', d: 'e' }), { redirects: join(root, '_redirects') })
  expect(filesIn(root)).toMatchObject({
    'p.html': page('b%20c.html', 'out'),
    _redirects: '/old /a.html\r\n/out https://example.org/\r\n/a.html /b%20c.html 301\r\n/d/* /e/:splat 301\r\n',
  })
  expect(notes).toMatchObject([{ document: '_redirects', code: 'mention' }])
})

test('what cannot be rewritten is listed', async () => {
  const root = folderWith({
    'p.html': `${page('{{ root }}/x')}<script>load("img/a.png")</script>`,
    'img/a.png': '',
    's.mhtml': '',
  })
  const { notes } = await move(root, pairs({ 'p.html': 'n/p.html', img: 'i' }))
  expect(notes.map(({ message }) => message).join('\n')).toMatch(/placeholder.*img.*archive/s)
  expect(filesIn(root)['n/p.html']).toContain('"{{ root }}/x"')
})

test('encoding, invalid bytes, line ends and mode survive', async () => {
  const legacy = (to) => Buffer.from(`<meta charset=euc-kr>\r\n\xb0\xa1\xff <a href=${to}>\r`, 'latin1')
  const wide = (to) => Buffer.from(`\ufeff[é](${to})\r\n`, 'utf16le')
  const root = folderWith({ 'k.html': legacy('a'), 'w.md': wide('a'), a: '' })
  chmodSync(join(root, 'k.html'), 0o750)
  await move(root, pairs({ a: 'b/c' }))
  expect([readFileSync(join(root, 'k.html')), readFileSync(join(root, 'w.md'))]).toEqual([legacy('b/c'), wide('b/c')])
  expect(statSync(join(root, 'k.html')).mode & 0o777).toBe(0o750)
})

test('after a move by other means only the links change, once', async () => {
  const root = folderWith({ 'a.md': '[](b.md)', 'b.md': '[](a.md) [](n/a.md)' })
  mkdirSync(join(root, 'n'))
  await expect(move(root, pairs({ 'a.md': 'n/a.md' }), { alreadyMoved: true })).rejects.toThrow('has not been moved')
  renameSync(join(root, 'a.md'), join(root, 'n/a.md'))
  for (const _ of ['first', 'again']) {
    await move(root, pairs({ 'a.md': 'n/a.md' }), { alreadyMoved: true })
    expect(filesIn(root)).toEqual({ 'n/a.md': '[](../b.md)', 'b.md': '[](n/a.md) [](n/a.md)' })
  }
})

describe('symbolic links', () => {
  test('keep pointing where they did, and what is seen through them follows', async () => {
    const root = folderWith({
      'v2/a.html': page('b.html'),
      'v2/b.html': '',
      'p.html': page('latest/b.html', 'alias.txt'),
      'x.txt': '',
    })
    symlinkSync('v2/', join(root, 'latest'))
    symlinkSync('x.txt', join(root, 'alias.txt'))
    await move(root, pairs({ 'latest/b.html': 'v3/c.html', v2: 'v3', 'alias.txt': 'n/alias.txt', 'x.txt': 'y.txt' }))
    expect(filesIn(root)).toMatchObject({ 'v3/a.html': page('c.html'), 'p.html': page('latest/c.html', 'n/alias.txt') })
    expect([readlinkSync(join(root, 'latest')), readlinkSync(join(root, 'n/alias.txt'))]).toEqual(['v3/', '../y.txt'])
  })

  test('one file at two URLs is not given two edits', async () => {
    const root = folderWith({ 'en/a.html': page('b.html'), 'en/b.html': '', 'fr/b.html': '' })
    symlinkSync('../en/a.html', join(root, 'fr/a.html'))
    await expect(move(root, pairs({ 'en/b.html': 'en/c.html' }))).rejects.toThrow(
      'en/a.html:1:10: this file is also served as fr/a.html',
    )
    await move(root, pairs({ 'en/b.html': 'en/c.html', 'fr/b.html': 'fr/c.html' }))
    expect(filesIn(root)['en/a.html']).toBe(page('c.html'))
  })

  test('one file at two URLs gets an edit that serves both', async () => {
    const root = folderWith({ 'en/a.html': page('../en/b.html'), 'en/b.html': '', 'fr/x': '' })
    symlinkSync('../en/a.html', join(root, 'fr/a.html'))
    await move(root, pairs({ 'en/b.html': 'en/c.html' }))
    expect(filesIn(root)['en/a.html']).toBe(page('../en/c.html'))
  })

  test('nothing is written through one to outside the root', async () => {
    const top = folderWith({ 'out/p.html': page('../a'), 'site/a': '' })
    symlinkSync('../out', join(top, 'site/out'))
    const before = filesIn(top)
    await expect(move(join(top, 'site'), pairs({ a: 'b' }))).rejects.toThrow('outside the root')
    await expect(move(join(top, 'site'), pairs({ a: 'out/a' }))).rejects.toThrow('outside the root')
    expect(filesIn(top)).toEqual(before)
  })
})

describe('the command', () => {
  const files = { 'a.md': '[](d/b.md)', 'd/b.md': '', 'e/b.md': '', 'e/d/x': '' }

  test.each([
    [['a.md', 'd/b.md'], 'would overwrite'],
    [['d/b.md', 'e'], 'would overwrite'],
    [['d', 'e'], 'would overwrite'],
    [['d', 'd/n'], 'into itself'],
    [['a.md', '../a.md'], 'outside the root'],
    [['gone', 'x'], 'no such file'],
    [['d/b.md', 'a.md/b.md'], 'no folder'],
    [['d/b.md', 'e/b.md', 'n'], 'both'],
    [['a.md'], 'FROM and TO'],
    [['.', 'n'], 'the root itself'],
    [['a.md', 'n.md', '--redirects', 'e'], '/e: '],
  ])('mv %j changes nothing', (args, cause) => {
    const cwd = folderWith(files)
    expect(basepoint(['mv', ...args], { cwd })).toMatchObject({ status: 2, stderr: expect.stringContaining(cause) })
    expect(filesIn(cwd)).toEqual(files)
  })

  test('--already-moved does not guess whether a folder was renamed or moved into another', () => {
    const cwd = folderWith({ 'a.md': '[](d/x)', 'e/x': '', 'e/d/x': '' })
    expect(basepoint(['mv', '--already-moved', 'd', 'e'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('may have become e or e/d'),
    })
    expect(basepoint(['mv', '--already-moved', 'd', 'e/'], { cwd }).status).toBe(0)
    expect(filesIn(cwd)['a.md']).toBe('[](e/d/x)')
  })

  test('recover does not take a mistyped folder for a sound one', () => {
    expect(basepoint(['recover', 'gone'], { cwd: folderWith(files) })).toMatchObject({ status: 2 })
  })

  test('an unreadable document stops it, unless it is excluded', () => {
    const cwd = folderWith({ ...files, 'bad.html': Buffer.from('<p>', 'utf16le') })
    expect(basepoint(['mv', 'd', 'n'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('bad.html'),
    })
    expect(basepoint(['mv', 'd', 'n', '--exclude', 'bad.html'], { cwd }).status).toBe(0)
  })

  test('the diff of a dry run does what the run does', () => {
    const [patched, real] = [0, 1].map(() => folderWith({ ...files, 'moves.csv': 'from;to\r\nd;n/d\r\na.md;e/\r\n' }))
    const args = ['mv', '--map', 'moves.csv', '--redirects', '_redirects']
    execFileSync('git', ['apply'], { cwd: patched, input: basepoint([...args, '--dry-run'], { cwd: patched }).stdout })
    expect(basepoint(args, { cwd: real }).status).toBe(0)
    expect(filesIn(real)['e/a.md']).toBe('[](../n/d/b.md)')
    expect(filesIn(patched)).toEqual(filesIn(real))
  })

  test('a dry run prints a diff; the root is the git work tree', () => {
    const root = folderWith({ ...files, '.git/HEAD': '' })
    const cwd = join(root, 'd')
    expect(basepoint(['mv', 'b.md', 'n/', '--dry-run'], { cwd }).stdout).toContain('+[](d/n/b.md)')
    expect(filesIn(root)['a.md']).toBe('[](d/b.md)')
    expect(basepoint(['mv', 'b.md', 'n/'], { cwd }).status).toBe(0)
    expect(filesIn(root)).toMatchObject({ 'a.md': '[](d/n/b.md)', 'd/n/b.md': '' })
  })
})

describe('rewrite and relocate', () => {
  test('from above the root that the config file names, the site is still that root', () => {
    const cwd = folderWith({
      'basepoint.config.json': JSON.stringify({ root: 'pub', siteUrl }),
      'pub/a.html': page('b'),
    })
    expect(basepoint(['rewrite', '.', '--style', 'root'], { cwd }).status).toBe(0)
    expect(filesIn(cwd)['pub/a.html']).toBe(page('/docs/b'))
  })

  const OWN = ['../b.html?q', '/docs/b.html#f', `${siteUrl}b.html`]
  const site = () =>
    folderWith({
      'd/p.html': page(...OWN, '#top', '../../up', '/other', 'mailto:a@b'),
      'm.md': `<${siteUrl}b.html>`,
      'b.html': '',
    })

  test.each([
    ['relative', '../', ['../../up', '/other']],
    ['root', '/docs/', ['/up', '/other']],
    ['absolute', siteUrl, ['https://example.com/up', 'https://example.com/other']],
  ])('--style %s', async (style, prefix, leaving) => {
    const root = site()
    await rewrite(root, { siteUrl, style })
    const own = ['b.html?q', 'b.html#f', 'b.html'].map((name) => prefix + name)
    expect(filesIn(root)).toMatchObject({
      'd/p.html': page(...own, '#top', ...leaving, 'mailto:a@b'),
      'm.md': `<${siteUrl}b.html>`,
    })
    expect((await rewrite(root, { siteUrl, style })).links).toBe(0)
  })

  test.each([
    ['https://example.com/a/b/', '/a/b/', ['../../../up', '/other']],
    ['http://docs.example.org/', '/', ['https://example.com/up', 'https://example.com/other']],
  ])('to %s', async (to, path, leaving) => {
    const root = site()
    await relocate(root, { siteUrl, to })
    expect(filesIn(root)).toMatchObject({
      'd/p.html': page('../b.html?q', `${path}b.html#f`, `${to}b.html`, '#top', ...leaving, 'mailto:a@b'),
      'm.md': `<${to}b.html>`,
    })
  })
})

test('on generated sites, every reference reaches what it did', async () => {
  const folder = fc.array(fc.constantFrom('a', 'b c', 'é', "d'(", 'x:y'), { maxLength: 2 })
  const file = fc
    .tuple(folder, fc.constantFrom('p', 'q #', 'r&%'), fc.constantFrom('.html', '.md', '.css', '.svg'))
    .map(([path, name, type]) => posix.join(...path, name + type))
  const link = fc.record({ to: fc.nat(), form: fc.nat(3), tail: fc.constantFrom('', '?q=1', '#f') })
  const encode = (path) =>
    path
      .split('/')
      .map((name) => encodeURIComponent(name).replace(/['(]/g, escape))
      .join('/')
  const WRITERS = {
    '.html': (reference, index) =>
      [`<a href=${reference}>`, `<img srcset="${reference} 2x">`, `<p style='a:url("${reference}")'>`][index % 3],
    '.md': (reference, index) =>
      [`[a](${reference})`, `![a](<${reference}>)`, `\n\n[d${index}]: ${reference}\n\n`][index % 3],
    '.css': (reference) => `a{b:url(${reference})}`,
    '.svg': (reference) => `<image href="${reference}"/>`,
  }
  const graph = async (root, place = (path) => path) => {
    const edges = []
    for await (const { links } of readLinks(root, { siteUrl })) {
      for (const [index, { document, target }] of links.entries()) {
        const { pathname, search, hash } = new URL(target)
        edges.push(
          `${place(document)} ${index} ${place(decodeURIComponent(pathname.slice('/docs/'.length)))}${search}${hash}`,
        )
      }
    }
    return edges.sort()
  }
  let carriedOut = 0

  await fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(file, { minLength: 2, maxLength: 6 }),
      fc.array(link, { minLength: 3 }),
      fc.array(fc.tuple(fc.nat(), fc.boolean(), file), { minLength: 1, maxLength: 3 }),
      async (paths, links, wishes) => {
        const contents = paths.map((path, number) => {
          const references = links.map(({ to, form, tail }) => {
            const target = paths[(to + number) % paths.length]
            const relative = encode(posix.relative(posix.dirname(`/${path}`), `/${target}`))
            return [relative, `./${relative}`, `/docs/${encode(target)}`, siteUrl + encode(target)][form] + tail
          })
          const body = references.map(WRITERS[posix.extname(path)]).join(' ')
          return [path, path.endsWith('.svg') ? `<svg xmlns="http://www.w3.org/2000/svg">${body}</svg>` : body]
        })
        const moves = wishes.map(([index, wholeFolder, to]) => {
          const from = paths[index % paths.length]
          if (wholeFolder && from.includes('/')) return { from: posix.dirname(from), to: to.replace(/\.\w+$/, '') }
          return { from, to: to.replace(/\.\w+$/, posix.extname(from)) }
        })
        const place = (path) => {
          const [rule] = moves
            .filter(({ from }) => `${path}/`.startsWith(`${from}/`))
            .sort((a, b) => b.from.length - a.from.length)
          return rule ? rule.to + path.slice(rule.from.length) : path
        }
        const root = folderWith(Object.fromEntries(contents))
        const expected = await graph(root, place)
        try {
          await move(root, moves, { siteUrl })
        } catch (error) {
          expect(error.code).toMatch(/^(would-overwrite|invalid-move)$/)
          expect(filesIn(root)).toEqual(Object.fromEntries(contents))
          return
        }
        carriedOut++
        expect(Object.keys(filesIn(root)).sort()).toEqual(paths.map(place).sort())
        expect(await graph(root)).toEqual(expected)
      },
    ),
    { numRuns: Number(process.env.RUNS ?? 150) },
  )
  expect(carriedOut).toBeGreaterThan(50)
})
