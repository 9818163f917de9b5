import { execSync } from 'node:child_process'
import { symlinkSync, truncateSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { expect, test } from 'vitest'
import { readLinks } from '../../src/site/index.js'
import { basepoint, CLI, folderWith, jsonLines, siteCases } from '../support/folder.js'

const listed = (args, options?) => jsonLines(basepoint(['links', '--format', 'jsonl', ...args], options).stdout)
const documents = (...args) => listed(args).map(({ document }) => document)
const A = '<a href=x>'

test.each(siteCases('links'))('$id', ({ files, siteRoot, expected }) => {
  const found = listed([folderWith(files), '--site-url', siteRoot])
  const key = ({ document, reference, target }) => JSON.stringify([document, reference, target])
  expect(found.map(key).sort()).toEqual(expected.map(key).sort())
})

test('the command prints what the library returns, less the span', async () => {
  const root = folderWith({
    'é #?%.HTM': '<a href="\\&quot;\x9b"><a href=//[><a href=../up><base href=b/><a href=../../up>',
  })
  const fromLibrary = []
  for await (const { links } of readLinks(root)) fromLibrary.push(...links.map(({ span: _, ...link }) => link))
  const run = basepoint(['links', root, '--format', 'jsonl'])
  expect(jsonLines(run.stdout)).toEqual(fromLibrary)
  expect(fromLibrary.map(({ climbs }) => climbs)).toEqual([undefined, undefined, undefined, true])
  expect(run.stdout).not.toContain('\x9b')
  expect(run.status).toBe(1)
})

test('a file name is escaped in its URL, and the site URL needs no slash', () => {
  const [link] = listed([folderWith({ 'é #?%.html': A }), '--site-url', 'HTTPS://Example.com/docs'])
  expect(link.base).toBe('https://example.com/docs/%C3%A9%20%23%3F%25.html')
})

test('patterns select files; .git and node_modules are never read', () => {
  const root = folderWith({ 'a.html': A, 'b/c.html': A, 'b/d.html': A, '.git/e.html': A, 'b/node_modules/f.html': A })
  expect(documents(root)).toEqual(['a.html', 'b/c.html', 'b/d.html'])
  expect(documents(root, '--include', 'b/', '--exclude', 'd.*')).toEqual(['b/c.html'])
  expect(documents(root, '--exclude', './b')).toEqual(['a.html'])
  expect(documents(join(root, 'b'), join(root, 'a.html'), '--root', root)).toEqual(['b/c.html', 'b/d.html', 'a.html'])
})

test('internal and external links', () => {
  const root = folderWith({ 'a.html': '<a href=x><a href=/docs><a href=/docs2><a href=mailto:x>' })
  const kept = (flag) => listed([root, '--site-url', 'http://a/docs/', flag]).map(({ reference }) => reference)
  expect(kept('--internal')).toEqual(['x', '/docs'])
  expect(kept('--external')).toEqual(['/docs2', 'mailto:x'])
})

test('a symbolic link has its own URL; loops and dangling links are reported', () => {
  const root = folderWith({ 'en/a.html': A })
  symlinkSync('en', join(root, 'fr'))
  symlinkSync('..', join(root, 'en/loop'))
  symlinkSync('gone', join(root, 'b.html'))
  const run = basepoint(['links', root, '--format', 'jsonl'])
  expect(jsonLines(run.stdout).map(({ target }) => target)).toEqual([
    'https://site.invalid/en/x',
    'https://site.invalid/fr/x',
  ])
  expect(run.stderr).toMatch(/b\.html: .*leads nowhere.*en\/loop: .*folder that holds it/s)
})

test('standard input', () => {
  const input = 'a{b:url(x)}'
  expect(listed(['--input-format', 'css', '--url', 'http://a/b/c'], { input })).toMatchObject([
    { target: 'http://a/b/x' },
  ])
})

test('a missing or oversized file is named, and the rest are read', () => {
  const cwd = folderWith({ 'a.html': A, 'big.html': '' })
  truncateSync(join(cwd, 'big.html'), 600e6)
  const run = basepoint(['links', 'gone.html', 'big.html', 'a.html'], { cwd })
  expect(run).toMatchObject({ status: 2, stdout: expect.stringContaining('https://site.invalid/x') })
  expect(run.stderr).toMatch(/error: gone\.html: no such file or directory\nerror: big\.html: .*500 MB/)
})

test('a relative site URL is refused', () => {
  expect(basepoint(['links', '.', '--site-url', 'example.com'])).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/^error: .*absolute.*\n$/),
  })
})

test('text stays text, and passwords stay out of sight', () => {
  const input = '<a href="http://kim:secret@a/\x1b[2J"><a href="https:\\\\kim:se\ncret@[">\n<a href="=1+1,2">'
  const { stdout } = basepoint(['links'], { input })
  expect(stdout).toContain('http://kim:***@a/\\u001b[2J')
  expect(stdout).not.toMatch(/cret|\x1b/)
  expect(basepoint(['links', '--format', 'csv'], { input }).stdout).toContain(`,"'=1+1,2",`)
})

test('workers change nothing, and a closed pipe ends the run quietly', () => {
  const page = `${'<p>text</p>'.repeat(40_000)}${A.repeat(500)}`
  const root = folderWith(Object.fromEntries(Array.from({ length: 90 }, (_, index) => [`${index}.html`, page])))
  const alone = basepoint(['links', root, '--threads', '1'])
  expect(alone.stderr).toBe('45,000 links in 90 documents\n')
  expect(basepoint(['links', root, '--threads', '3'])).toEqual(alone)
  const piped = execSync(`set -o pipefail; { node "${CLI}" links "${root}" | head -1; } 2>&1`, {
    shell: 'bash',
    encoding: 'utf8',
  })
  expect(piped).toBe(alone.stdout.slice(0, alone.stdout.indexOf('\n') + 1))
})

test('--files-from prints lines that stand alone', () => {
  const cwd = folderWith({ 'a/x.html': A, 'b/x.md': '[y](y)' })
  const run = basepoint(['links', '--files-from', '-'], { cwd, input: '\ufeffa/x.html\r\n\r\nb/x.md\r\n' })
  expect(jsonLines(run.stdout)).toMatchObject([{ document: 'a/x.html' }, { document: 'b/x.md' }])
  expect(basepoint(['links', '--files-from', '-'], { input: '' })).toMatchObject({ status: 0, stdout: '' })
})

test('a compressed sitemap is read, and a cut one as far as it goes', () => {
  const packed = gzipSync('http://a/1\n\n http://a/2 \r\n')
  const root = folderWith({
    'sitemap.txt.gz': packed,
    'sitemap-cut.txt.gz': packed.subarray(0, -4),
    'a.html.gz': gzipSync(A),
  })
  const run = basepoint(['links', root, '--format', 'jsonl'])
  expect(jsonLines(run.stdout).map(({ reference }) => reference)).toEqual([
    'http://a/1',
    'http://a/2',
    'http://a/1',
    'http://a/2',
  ])
  expect(run).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('sitemap-cut.txt.gz: the gzip data cannot be read'),
  })
  expect(listed([join(root, 'a.html.gz')])).toHaveLength(1)
})

test('Location, Link and Refresh headers are links; Content-Location is not', () => {
  const input =
    'HTTP/1.1 301 Moved\r\nlocation: 1 \r\nContent-Location: no\r\nLink: <2>; title="\\"<no>",\r\n <3>\r\nRefresh: 0; url=4\r\n\r\n'
  expect(listed(['--input-format', 'headers'], { input }).map(({ reference }) => reference)).toEqual([
    '1',
    '2',
    '3',
    '4',
  ])
})
