import { spawnSync } from 'node:child_process'
import { readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { htmlEncoding } from '../../src/documents/html/encoding.js'
import { check } from '../../src/site/index.js'
import { basepoint, CLI, folderWith, jsonLines } from '../support/folder.js'

const page = (...references) => references.map((reference) => `<a href="${reference}">`).join('\n')
const flagged = async (files, options = {}) =>
  (await check(folderWith(files), options)).findings.map(({ reference }) => reference)
const onLinux = test.runIf(process.platform === 'linux')

test.each(['"class: Charset"', "'charset = '", 'charset', '"text/html; charset="utf-8"'])(
  'content=%s declares no encoding, and hides no later declaration',
  (content) => {
    const meta = `<meta http-equiv=content-type content=${content}>`
    expect(htmlEncoding(Buffer.from(meta), undefined)).toBe('UTF-8')
    expect(htmlEncoding(Buffer.from(`${meta}<meta charset="euc-kr">`), undefined)).toBe('EUC-KR')
  },
)

test.each([[[]], [['moved.html']]])('fragments that scripts act on, excluding %j', async (exclude) => {
  const refresh = '<meta http-equiv=refresh content="0;URL=src.html">'
  const good = ['#/users', '#!', 'src.html#1-2', 'src.html#L1-L2', 'moved.html#any']
  const bad = ['src.html#1-3', 'plain.html#any', 'src.html?explain=1#x']
  const files = {
    'p.html': page(...good, ...bad),
    'src.html': '<i id=1><i id=2><i id=L1><i id=L2>',
    'moved.html': `${refresh}<script>location.replace("src.html" + location.hash)</script>`,
    'plain.html': refresh,
  }
  expect(await flagged(files, { exclude })).toEqual(bad)
})

test('the ids that GitHub adds count only there', async () => {
  const references = [
    'd/readme.md#readme',
    'd/readme.md#user-content-x',
    '#user-content-y',
    '#readme',
    '#user-content-z',
  ]
  const files = { 'a.md': `# y\n${references.map((reference) => `[](${reference})`).join(' ')}`, 'd/readme.md': '# x' }
  expect(await flagged(files)).toEqual(references.slice(3))
  expect(await flagged(files, { slugs: 'mdbook' })).toEqual(references)
})

test('a folder named .gitignore holds no rules', async () => {
  expect(await flagged({ '.gitignore/a.txt': '', 'p.html': page('gone') }, { gitignore: true })).toEqual(['gone'])
})

test('a suggestion is a file of the same sort', async () => {
  const root = folderWith({ 'index.html': page('logo.png', 'news/index.html'), 'logo.css': '', 'logo.svg': '' })
  const { findings } = await check(root)
  expect(findings.map(({ suggestion }) => suggestion)).toEqual(['https://site.invalid/logo.svg', undefined])
})

test.each(['text', 'github', 'junit', 'html'])('%s masks passwords beside a link and inside it', (format) => {
  const lines = [
    'http://kim:hunter2/x@h/ <a href="a">',
    '<a href="http://kim:hunter2&#64;h/"><a href="b">',
    `<a href="http://kim:hunter2'x@h/"><a href="c">`,
    '<a href="?next=https://kim:hunter2@h/#d">',
    '<a href="http://h:80/@kim"><a href="e">',
  ]
  const { stdout } = basepoint(['check', '--format', format], { cwd: folderWith({ 'p.html': lines.join('\n') }) })
  expect(stdout).toContain('kim:***@')
  expect(stdout).not.toMatch(/hunter2|h:\*/)
})

test('many rules, many stars and a growing loop all end', async () => {
  const numbers = Array.from({ length: 20_000 }, (_, index) => index)
  const _redirects = `/*/*/*/*/*/*/c /p.html\n${numbers.map((n) => `/p${n}/* /p.html\n`).join('')}/* /:splat:splat`
  const long = `${'a/'.repeat(200)}b`
  const root = folderWith({ _redirects, 'p.html': page(...numbers.map((n) => `p${n}/x`), long, 'xaxaxaxaxaxaxc') })
  expect(await check(root, { ignoreTarget: ['*a*a*a*a*a*a*c'] })).toMatchObject({
    findings: [{ reference: long, problem: expect.stringContaining('loop') }],
    problems: [{ line: 1, message: expect.stringContaining('one *') }],
    ignored: 1,
  })
})

test('the first rule wins, however deep its folder', async () => {
  const _redirects = '/a/b/* /p.html\n/a/* /gone\n/a/c/* /p.html\n/d/* /p.html'
  expect(await flagged({ _redirects, 'p.html': page('a/b/x', 'a/c/x', 'a/b', 'd') })).toEqual(['a/c/x'])
})

test('checking a part keeps the rest of the baseline, and calls nothing an orphan', async () => {
  const root = folderWith({ 'a/p.html': page('one'), 'b/p.html': page('two', '../a/p.html'), 'c.html': page('three') })
  const options = { root, baseline: join(root, 'known.json'), updateBaseline: true }
  await check(root, options)
  rmSync(join(root, 'c.html'))
  writeFileSync(join(root, 'a/p.html'), '')
  await check(join(root, 'a'), options)
  expect(JSON.parse(readFileSync(options.baseline, 'utf8')).findings).toMatchObject([{ reference: 'two' }])
  expect(await check(join(root, 'a'), { root, orphans: true })).toMatchObject({
    findings: [],
    problems: [{ code: 'part-of-site' }],
  })
})

test("a folder around the config file's root stands for the site", () => {
  const cwd = folderWith({ 'basepoint.config.json': '{"root":"public"}', 'public/a.html': page('/a.html') })
  expect(basepoint(['check'], { cwd }).status).toBe(0)
  expect(jsonLines(basepoint(['links', '.', '--format', 'jsonl'], { cwd }).stdout)).toMatchObject([
    { document: 'a.html' },
  ])
})

onLinux('a name that is not UTF-8 is reported, and links into such a folder are not called broken', async () => {
  const root = folderWith({ 'p.html': page('d%E9/a.html', 'd%E9', 'caf%E9.html', 'caf%E9.png', 'gone') })
  spawnSync('bash', ['-c', "mkdir d$'\\xe9'; touch d$'\\xe9'/a.html caf$'\\xe9'.{html,png}"], { cwd: root })
  const misnamed = { severity: 'error', message: expect.stringContaining('not UTF-8') }
  expect(await check(root)).toMatchObject({ findings: [{ reference: 'gone' }], problems: [misnamed, misnamed] })
})

onLinux('a reader that stops early does not turn failure into success', () => {
  const cwd = folderWith({ 'p.html': page(...Array.from({ length: 5000 }, (_, index) => `gone${index}`)) })
  const script = 'set -o pipefail; "$0" "$1" check --format jsonl | head -1'
  expect(spawnSync('bash', ['-c', script, process.execPath, CLI], { cwd }).status).toBe(1)
})

test('CSV on a terminal shows controls escaped', () => {
  const cwd = folderWith({ 'p.html': page('a\x1b[2J') })
  const script = `process.stdout.isTTY = true; process.stdout.hasColors = () => false`
  writeFileSync(join(cwd, 'terminal.cjs'), script)
  const { stdout } = basepoint(['links', 'p.html', '--format', 'csv'], {
    cwd,
    env: { NODE_OPTIONS: '--require ./terminal.cjs' },
  })
  expect(stdout).toContain('a\\u001b[2J')
})
