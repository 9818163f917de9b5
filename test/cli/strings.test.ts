import { describe, expect, test } from 'vitest'
import { readLines } from '../../src/site/lines.js'
import { basepoint, jsonLines } from '../support/folder.js'

const RESOLVE = ['resolve', '--base', 'http://a/b/c']

test('a bad line is reported by number and keeps its place', () => {
  expect(basepoint(RESOLVE, { input: 'g\nx y\n\n../h' })).toEqual({
    status: 1,
    stdout: 'http://a/b/g\n\nhttp://a/b/c\nhttp://a/h\n',
    stderr: 'error: line 2: a space is not allowed in a path; write it as %20 (RFC 3986 §3.3)\n  x y\n   ^\n',
  })
  const lines = jsonLines(basepoint(['parse', '--json'], { input: 'x y\n//a?' }).stdout)
  expect(lines).toMatchObject([
    { error: { code: 'invalid-character', index: 1 } },
    { host: 'a', query: '', port: null },
  ])
})

test('a blank line is no error where it is no input', () => {
  expect(basepoint(['normalize', '--dialect', 'whatwg'], { input: '\nHTTP://a\n' })).toEqual({
    status: 0,
    stdout: '\nhttp://a/\n',
    stderr: '',
  })
})

test.each(['resolve', 'relativize'])('%s says once that the base is bad', (command) => {
  expect(basepoint([command, '--base', 'b/c'], { input: 'a:b\na:c' })).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringMatching(/^error: .*base.*\n$/),
  })
})

test.each([['parse'], [...RESOLVE, '--explain'], [...RESOLVE, '--compare']].map((args) => [args]))(
  '%j shows no password',
  (args) => {
    const { stdout, stderr } = basepoint([...args, 'http://kim:secret@a/', 'http://kim:secret@a/ \x1b'])
    expect(stdout).toContain('kim:***@a')
    expect(stdout + stderr).not.toMatch(/secret|\x1b/)
  },
)

test('space around a URI is dropped, and a line in a legacy encoding is named', () => {
  const input = Buffer.from(' a\t\n\xe9\n', 'latin1')
  expect(basepoint([...RESOLVE, '--dialect', 'whatwg'], { input })).toMatchObject({
    stdout: 'http://a/b/a\n\n',
    stderr: expect.stringContaining('line 2: this line is not UTF-8'),
  })
  expect(basepoint(['normalize'], { input }).stdout).toBe('a\n\n')
  expect(basepoint(['encode'], { input }).stdout).toBe('%20a%09\n\n')
})

test('decoded lines stay lines', () => {
  expect(basepoint(['decode'], { input: 'a%0Ab\n50%%20off\n' }).stdout).toBe('a\\nb\n50% off\n')
})

test('links takes the historic dialects', () => {
  const run = basepoint(['links', '--format', 'jsonl', '--dialect', 'rfc1808', '--url', 'http://a/b/c;p'], {
    input: '<a href=?y>',
  })
  expect(jsonLines(run.stdout)).toMatchObject([{ target: 'http://a/b/c;p?y' }])
})

describe('lines arrive whole, wherever the chunks end', () => {
  test.each([
    Buffer.from('é\n\nb'),
    Buffer.from('\ufeffé\r\n\r\nb\r\n'),
    Buffer.from('é\r\rb\r'),
    Buffer.from('\ufeffé\r\n\r\nb\r\n', 'utf16le'),
    Buffer.from('\ufeffé\n\nb', 'utf16le').swap16(),
  ])('%#', async (bytes) => {
    for (let cut = 0; cut <= bytes.length; cut++) {
      const lines = []
      for await (const batch of readLines([bytes.subarray(0, cut), bytes.subarray(cut)], 'test')) lines.push(...batch)
      expect(lines).toEqual(['é', '', 'b'])
    }
  })
})
