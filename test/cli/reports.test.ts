import { SaxesParser } from 'saxes'
import { expect, test } from 'vitest'
import { basepoint, folderWith } from '../support/folder.js'

const run = (files, ...args) => basepoint(['check', ...args], { cwd: folderWith(files) })
const pages = (amount, text) => Object.fromEntries(Array.from({ length: amount }, (_, n) => [`p${n}.html`, text]))
const UNREADABLE = { 'index.html': '', 'bad.warc': 'no archive' }

function elements(xml) {
  const found = []
  const parser = new SaxesParser()
  parser.on('opentag', ({ name, attributes }) => found.push({ tag: name, ...attributes }))
  parser.write(xml).close()
  return found
}

test('text names the target, the near match, the place from the current folder and the base', () => {
  const files = { 'site/a/index.html': '<base href="../">\n  <a href="Guide.html#x">', 'site/guide.html': '' }
  const { stdout, status } = run(files, 'site')
  expect(stdout.split('\n')).toEqual([
    'error: /Guide.html',
    expect.stringMatching(/^ {2}missing target/),
    '  did you mean /guide.html',
    '  at site/a/index.html:2:12',
    '    | <a href="Guide.html#x">',
    '    |          ^^^^^^^^^^^^',
    '    base: / (set in the document)',
    '',
    '',
  ])
  expect(status).toBe(1)
})

test('text puts errors first and cuts a long group short', () => {
  const { stdout } = run({ 'a.html': '<a href=../up>', ...pages(9, '<a href=gone><a href=gone#x>') })
  expect(stdout.match(/^\w.*/gm)).toEqual(['error: /gone (18 links)', 'warning: ../up'])
  expect(stdout.match(/ at p/g)).toHaveLength(3)
  expect(stdout).toContain('and 15 more links in 8 documents; --format html or jsonl')
})

test('carets stand under the reference after wide characters', () => {
  expect(run({ 'a.md': '日本 [a](b)' }).stdout).toContain(`| 日本 [a](b)\n    | ${' '.repeat(9)}^\n`)
})

test.each(['text', 'github', 'junit', 'html'])('%s shows no password, control or default host', (format) => {
  const files = {
    'a.html':
      '<a href="https://kim:hunter2@example.com/gone"><a href="http://kim:hunter2@[/">\n<a href="x\x1b[2J\u202e">',
    'b.html': '<base href="https://kim:hunter2@example.com/"><a href=lost>',
  }
  for (const args of [[], ['--site-url', 'https://example.com/'], ['--site-url', 'https://kim:hunter2@example.com/']]) {
    const { stdout, status } = run(files, '--format', format, ...args)
    expect(stdout).toContain('kim:***@')
    expect(stdout).not.toMatch(/hunter2|site\.invalid|[\x1b\u202e]/)
    expect(status).toBe(1)
  }
})

test('GitHub annotations escape properties and messages', () => {
  const { stdout } = run(
    { 'site/a,b%.html': '<a href="a%20c.html">', 'site/a b.html': '' },
    'site',
    '--format',
    'github',
  )
  expect(stdout).toMatch(
    /^::error file=site\/a%2Cb%25\.html,line=1,col=10,title=basepoint missing-target::\/a%2520c\.html: .*%0Adid you mean .*\n$/,
  )
  expect(run(UNREADABLE, '--format', 'github').stdout).toMatch(/^::error file=bad\.warc,/)
})

test('JUnit is well-formed whatever the text', () => {
  const { stdout } = run({ 'a&b.html': '<a href="//[]]>&lt;&quot;\x01\uffff">' }, '--format', 'junit')
  expect(elements(stdout).find(({ tag }) => tag === 'testcase').name).toBe('//[]]><"\\u0001\ufffd')
})

test.each([
  ['a clean run passes', { 'a.html': '' }, [], '0', '0'],
  ['a warning passes', { 'a.html': '<a href=../up>' }, [], '0', '0'],
  ['a warning fails when strict', { 'a.html': '<a href=../up>' }, ['--strict'], '1', '0'],
  ['an unreadable document is an error', UNREADABLE, [], '0', '1'],
])('in JUnit, %s', (_, files, args, failures, errors) => {
  const found = elements(run(files, '--format', 'junit', ...args).stdout)
  expect(found[1]).toMatchObject({ tag: 'testsuite', tests: '1', failures, errors })
  expect(found[3].tag).toBe(failures === '1' ? 'failure' : errors === '1' ? 'error' : 'system-out')
})

test('the page does not say passed when a document went unread', () => {
  expect(run(UNREADABLE, '--format', 'html').stdout).toMatch(/: incomplete<\/title>.*bad\.warc/s)
})

test('people are shown no password that a manifest would hide', () => {
  const cwd = folderWith({
    'p.html': '<a href="gone?u=ftp%3A%2F%2Fkim%3Asecret%40a"><a href=lost><a href="sip:kim:secret@a">',
  })
  for (const command of ['links', 'check']) {
    const { stdout } = basepoint([command, '.'], { cwd })
    expect(stdout).toContain('lost')
    expect(stdout).not.toContain('secret')
  }
})
