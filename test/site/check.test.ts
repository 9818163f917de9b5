import { readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { check } from '../../src/site/index.js'
import { basepoint, folderWith, jsonLines, siteCases } from '../support/folder.js'

const siteUrl = 'https://example.com/docs/'
const page = (...references) => references.map((reference) => `<a href="${reference}">`).join('\n')
const findings = async (files, options = {}) => (await check(folderWith(files), options)).findings
const flagged = async (files, options = {}) => (await findings(files, options)).map(({ reference }) => reference)

test.each(siteCases('check'))('$id', async ({ files, siteRoot, args: { customHeadingIds, ...args }, expected }) => {
  const found = await findings(files, { siteUrl: siteRoot, ...args, ...(customHeadingIds && { slugs: 'vitepress' }) })
  const key = ({ document, reference }) => `${document} ${reference}`
  expect(found.map(key).sort()).toEqual(expected.map(key).sort())
})

test.each(['whatwg', 'rfc3986'])('in %s, every spelling of the site is local and decodes once', async (dialect) => {
  const good = [
    '/docs',
    '/%64ocs/a%2520b.html',
    '//kim:pw@EXAMPLE.com:443/docs/d/x.txt',
    'http://example.com/docs/gone',
    '/docs2/gone',
  ]
  const bad = ['/%64ocs/gone', 'a%20b.html', 'd%2Fx.txt', 'd//x.txt', 'HTTPS://example.com/docs/gone']
  const files = { 'index.html': page(...good, ...bad), 'a%20b.html': '', 'd/x.txt': '' }
  expect(await flagged(files, { siteUrl, dialect })).toEqual(bad)
})

test('host rules', async () => {
  const files = {
    'p.html': page('a', 'a#x', 'a#y', 'd', 'd/#x'),
    'a.html': '<p id=x>',
    'd/home.htm': '<p id=x>',
    'm.md': '[](d) [](d/#z) [](e/)',
  }
  expect(await flagged(files)).toEqual(['e/', 'a', 'a#x', 'a#y', 'd', 'd/#x'])
  expect(await flagged(files, { extensions: ['html'], indexFiles: ['home.htm'] })).toEqual(['d/#z', 'e/', 'a#y'])
})

test('MkDocs serves a page one folder deeper than its file', async () => {
  const files = { 'p.md': '[](../d/#x) [](d.md) [](../gone/) [](../../d/)', 'd.md': '# x' }
  expect(await flagged(files, { slugs: 'mkdocs' })).toEqual(['../gone/', '../../d/'])
})

test('_redirects', async () => {
  const _redirects = `\ufeff# rules\r
/docs/old/ /docs/a.html\r
/docs/blog/* /docs/:splat 302
/docs/u/:name/x /docs/:name.html
/docs/out https://example.org/
/docs/gone /docs/a.html 410
/docs/loop /docs/loop
/docs/a.html /docs/gone
/docs/b.html /docs/nowhere 301!
/own /a.html
/docs/app/* /docs/a.html 200`
  const good = ['old', 'old/#x', 'blog/a.html', 'u/a/x', 'out', 'a.html', 'own', 'app/any#route']
  const bad = ['old#y', 'blog/c.html', 'gone', 'loop', 'b.html']
  expect(
    await flagged({ _redirects, 'p.html': page(...good, ...bad), 'a.html': '<p id=x>', 'b.html': '' }, { siteUrl }),
  ).toEqual(bad)
})

test('fragments', async () => {
  const good = [
    '#',
    '#TOP',
    'a.html#:~:text=q',
    'a.html#x:~:text=q',
    'a.html#x ',
    'a.pdf#page=2',
    'a.js#L10',
    'i.svg#svgView(0)',
    'a.md?plain=1#L3',
  ]
  const bad = ['#x', 'a.html#y:~:text=q', 'a.md#L3']
  const more = '<svg><use href="i.svg#s"/><use href="i.svg#t"/><g fill="url(#any)"/></svg><img usemap="#m">'
  const files = {
    'p.html': page(...good, ...bad) + more,
    'a.html': '<p id=x>',
    'a.pdf': '',
    'a.js': '',
    'a.md': '',
    'i.svg': '<svg xmlns="http://www.w3.org/2000/svg" id="s"/>',
  }
  expect(await flagged(files)).toEqual([...bad, 'i.svg#t'])
  expect(await flagged(files, { fragments: false })).toEqual([])
})

test('each error suggests its near match', async () => {
  const references = [
    'guide/intro.HTML',
    'guide/itnro.html',
    'guide/intro.md',
    'intro.html',
    'guide/Intro.html/',
    'guide/Intro.html#Setup',
    'guide/Intro.html#instal',
    'zebra.html',
  ]
  const found = await findings({ 'p.html': page(...references), 'guide/Intro.html': '<p id=setup><p id=install>' })
  const intro = 'https://site.invalid/guide/Intro.html'
  expect(found.map(({ suggestion }) => suggestion)).toEqual([
    intro,
    intro,
    intro,
    intro,
    intro,
    `${intro}#setup`,
    `${intro}#install`,
    undefined,
  ])
  expect(await findings({ 'p.html': page('a b') }, { dialect: 'rfc3986' })).toMatchObject([
    { code: 'unresolvable', suggestion: 'https://site.invalid/a%20b' },
  ])
})

describe('warnings', () => {
  test('a reference above the folder never passes for one inside it, and fails only when strict', async () => {
    const root = folderWith({ 'a.md': '[](../README.md) [](../LICENSE)', 'README.md': '' })
    expect(await check(root)).toMatchObject({
      passed: true,
      findings: [{ code: 'climbs', severity: 'warning' }, { code: 'climbs' }],
    })
    expect((await check(root, { strict: true })).passed).toBe(false)
    expect((await check(root, { siteUrl: 'https://a/' })).findings).toMatchObject([
      { code: 'climbs' },
      { code: 'missing-target' },
    ])
  })

  test('a base that sends local links elsewhere', async () => {
    const files = {
      'p.html': `<base href="${siteUrl}">${page('https://example.org/', 'p.html', '#')}`,
      'index.html': '',
    }
    expect(await findings(files)).toMatchObject([{ code: 'base-elsewhere', reference: 'p.html' }])
    expect(await findings(files, { siteUrl })).toEqual([])
  })

  test('portable and orphans', async () => {
    const files = {
      'index.html': page('/docs/a.html', `${siteUrl}a.html`, 'a.html', '/other'),
      'a.html': '<base href=/docs/><a href=a.html>',
      'b.html': page('b.html'),
    }
    expect(await flagged(files, { siteUrl, portable: true })).toEqual(['a.html', '/docs/a.html', `${siteUrl}a.html`])
    expect(await findings(files, { siteUrl, orphans: true })).toMatchObject([{ code: 'orphan', document: 'b.html' }])
  })
})

test('what is not read is still a target', async () => {
  const files = {
    'p.html': page(
      'x/a.html#x',
      'x/a.html#y',
      'node_modules/m.js',
      'loop/loop/p.html',
      'dangling',
      'api/v1',
      'api2',
      'q.pdf#1',
    ),
    'x/a.html': `<p id=x>${page('gone')}`,
    'node_modules/m.js': '',
    'sub/.gitignore': '*.html\n!kept.html',
    'sub/built.html': page('gone'),
    'sub/kept.html': page('lost'),
  }
  const root = folderWith(files)
  symlinkSync('.', join(root, 'loop'))
  symlinkSync('nothing', join(root, 'dangling'))
  const result = await check(root, { exclude: ['x/'], gitignore: true, ignoreTarget: ['/api', '*.pdf'] })
  expect(result.findings.map(({ reference }) => reference)).toEqual(['x/a.html#y', 'dangling', 'api2', 'lost'])
  expect(result.ignored).toBe(2)
})

describe('an archive is checked against its own members', () => {
  const record = (uri, head, body = '') => {
    const block = `HTTP/1.1 ${head}\r\nContent-Type: text/html\r\n\r\n${body}`
    return `WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: ${uri}\r\nContent-Type: application/http\r\nContent-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`
  }

  test('WARC', async () => {
    const warc = [
      record('http://a/', '200 OK', page('%7Eb#x', 'old#x', 'http://other/', 'on-disk.html', '~b?q', 'old#y', 'lost')),
      record('http://a/~b', '200 OK', '<p id=x>'),
      record('http://a/old', '301 Moved\r\nLocation: /~b'),
      record('http://a/lost', '404 Not Found'),
    ]
    expect(await flagged({ 'c.warc': warc.join(''), 'on-disk.html': '' })).toEqual([
      'on-disk.html',
      '~b?q',
      'old#y',
      'lost',
    ])
  })

  test('MHTML', async () => {
    const { files } = siteCases('links').find(({ kind }) => kind === 'mhtml')
    const saved = files['saved.mhtml'].replace('<a href="help', '<a href="https://example.org/away"><a href="help')
    expect(await flagged({ 'saved.mhtml': saved })).toEqual([
      'green.html?n=1',
      'cid:pic1@example.org',
      'bg.png',
      'help.html',
    ])
  })
})

describe('the command', () => {
  const run = (cwd, ...args) => basepoint(['check', '--format', 'jsonl', ...args], { cwd })

  test('prints a Link for each finding', () => {
    const { status, stdout } = run(folderWith({ 'p.html': page('gone') }), '.')
    expect(status).toBe(1)
    expect(jsonLines(stdout)).toMatchObject([
      {
        document: 'p.html',
        line: 1,
        column: 10,
        target: 'https://site.invalid/gone',
        severity: 'error',
        problem: expect.any(String),
      },
    ])
  })

  test('workers find the same', () => {
    const pages = Array.from({ length: 60 }, (_, index) => [
      `${index}.html`,
      page(`${index + 1}.html#x`, '0.html#y') + '<p id=x>'.padEnd(500_000),
    ])
    const cwd = folderWith(Object.fromEntries(pages))
    const alone = run(cwd, '--threads', '1')
    expect(jsonLines(alone.stdout)).toHaveLength(61)
    expect(run(cwd, '--threads', '3')).toEqual(alone)
  })

  test('checking nothing, or not everything, is status 2', () => {
    expect(run(folderWith({ 'a.txt': '' }))).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no document'),
    })
    const partly = run(folderWith({ 'a.html': Buffer.from('<p>', 'utf16le'), 'b.html': page('gone') }))
    expect(partly).toMatchObject({ status: 2, stdout: expect.stringContaining('gone') })
  })

  test('a baseline hides old findings when lines shift, and no new ones', () => {
    const cwd = folderWith({ 'p.html': page('old', '//kim:secret@site.invalid/x') })
    expect(run(cwd, '--baseline', 'b.json')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('--update-baseline'),
    })
    expect(run(cwd, '--baseline', 'b.json', '--update-baseline').status).toBe(0)
    expect(readFileSync(join(cwd, 'b.json'), 'utf8')).not.toContain('secret')
    writeFileSync(join(cwd, 'p.html'), `\n\n${page('new', 'old', 'old')}`)
    expect(jsonLines(run(cwd, '--baseline', 'b.json').stdout)).toMatchObject([
      { reference: 'new' },
      { reference: 'old' },
    ])
    expect(run(cwd, '--baseline', 'p.html', '--update-baseline').status).toBe(2)
  })

  test('a file that is not JSON is named, not quoted', () => {
    const { stderr } = run(folderWith({ 'p.html': '', key: 'secret\ntext' }), '--baseline', 'key')
    expect(stderr).toMatch(/^error: key: this is not the JSON expected: .*\n$/)
    expect(stderr).not.toContain('secret')
  })

  test('a version 1 baseline opens, and a later one is refused', () => {
    const text =
      '{"format":"basepoint-baseline","version":1,"findings":[\n{"document":"p.html","code":"missing-target","reference":"old","count":1}\n]}\n'
    const cwd = folderWith({
      'p.html': page('old'),
      '1.json': Buffer.from(`\ufeff${text}`, 'utf16le'),
      '2.json': text.replace(':1,', ':2,'),
    })
    expect(run(cwd, '--baseline', '1.json').status).toBe(0)
    expect(run(cwd, '--baseline', '2.json')).toMatchObject({ status: 2, stderr: expect.stringContaining('version 2') })
  })

  test('the config file gives defaults, and its root makes a folder a part of the site', () => {
    const cwd = folderWith({
      'basepoint.config.json': `\ufeff${JSON.stringify({ root: 'site', siteUrl, fragments: false })}`,
      'site/a/p.html': page('/docs/b.html#x'),
      'site/b.html': '',
    })
    expect(run(cwd, 'site/a')).toMatchObject({ status: 0, stderr: expect.stringContaining('0 external') })
    expect(jsonLines(run(cwd, 'site/a', '--fragments').stdout)).toMatchObject([{ document: 'a/p.html' }])
    expect(run(cwd, 'site', '--no-config').status).toBe(1)
    writeFileSync(join(cwd, 'basepoint.config.json'), '{"siteURL": ""}')
    expect(run(cwd, 'site')).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/config\.json: "siteURL" is not a setting/),
    })
  })
})
