import { execFileSync } from 'node:child_process'
import { chmodSync, readlinkSync, statSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { applySplices } from '../../src/documents/splice.js'
import { sha256 } from '../../src/site/change/changes.js'
import { unifiedDiff } from '../../src/site/move/diff.js'
import { filesIn, folderWith } from '../support/folder.js'

const diff = (root, changes, terminal = false) =>
  Buffer.concat([...unifiedDiff(root, { moves: [], edits: [], symlinks: [], ...changes }, { terminal })])
const apply = (root, changes) =>
  execFileSync('git', ['-c', 'core.autocrlf=false', 'apply'], { cwd: root, input: diff(root, changes), stdio: 'pipe' })
const moves = (pairs) => Object.entries(pairs).map(([from, to]) => ({ from, to }))

function edit(path, text, old, fresh, encoding: BufferEncoding = 'utf8') {
  const bytes = Buffer.from(text, encoding)
  const start = bytes.indexOf(old, 0, encoding)
  const splices = [{ start, end: start + Buffer.byteLength(old, encoding), bytes: Buffer.from(fresh, encoding) }]
  return { path, digest: sha256(bytes), splices }
}

test('shows a rename with its edit', () => {
  const text = '1\n2\n3\n4\nold\n5'
  const patch = diff(folderWith({ a: text }), { moves: moves({ a: 'b' }), edits: [edit('a', text, 'old', 'new')] })
  expect(String(patch)).toBe(
    'diff --git a/a b/b\nrename from a\nrename to b\n--- a/a\n+++ b/b\n' +
      '@@ -2,5 +2,5 @@\n 2\n 3\n 4\n-old\n+new\n 5\n\\ No newline at end of file\n',
  )
})

test('git applies swaps, nested moves, odd names, new files and symbolic links', () => {
  const root = folderWith({ a: 'A', b: 'B', 'd/é 1': 'x', 'd/e/"\t\\': '', 'd/out': 'O', f: 'F', 'p q': 'P' })
  chmodSync(join(root, 'a'), 0o755)
  symlinkSync('../a', join(root, 'd/link'))
  symlinkSync('e', join(root, 'd/same'))
  symlinkSync('d', join(root, 'top'))
  apply(root, {
    moves: moves({ a: 'b', b: 'a', d: 'n/é w', 'd/out': 'out', f: 'f/index' }),
    edits: [
      edit('a', 'A', 'A', 'A2'),
      edit('d/é 1', 'x', 'x', 'y'),
      edit('p q', 'P', 'P', 'Q'),
      { ...edit('_redirects', '', '', '/a /b\n'), digest: undefined },
    ],
    symlinks: [
      { path: 'd/link', from: '../a', to: '../../b' },
      { path: 'top', from: 'd', to: 'n/é w' },
    ],
  })
  const moved = { 'n/é w/é 1': 'y', 'n/é w/e/"\t\\': '', out: 'O', 'f/index': 'F' }
  expect(filesIn(root)).toMatchObject({ a: 'B', b: 'A2', 'p q': 'Q', _redirects: '/a /b\n', ...moved })
  const links = ['n/é w/link', 'n/é w/same', 'top'].map((path) => readlinkSync(join(root, path)))
  expect(links).toEqual(['../../b', 'e', 'n/é w'])
  expect(statSync(join(root, 'b')).mode & 0o100).toBe(0o100)
})

test('git makes the same bytes as the splices do', () => {
  const unit = fc.constantFrom('a', 'b', '\n', '\n', '\n\n\n', '\r\n', '\r', '\0', '\xff', ' ', '\\', '-')
  const text = (maxLength) => fc.string({ unit, maxLength, size: 'max' }).map((bytes) => Buffer.from(bytes, 'latin1'))
  const file = fc.array(fc.tuple(fc.oneof(text(1), text(30)), text(3), text(3)), { maxLength: 5 })
  const files = fc.array(fc.tuple(file, fc.oneof(text(0), text(20))), { minLength: 10, maxLength: 10 })
  fc.assert(
    fc.property(files, (all) => {
      const edits = all.map(([parts, tail], index) => {
        const input = Buffer.concat([...parts.flatMap((part) => part.slice(0, 2)), tail])
        let end = 0
        const splices = parts.map(([kept, old, bytes]) => {
          end += kept.length + old.length
          return { start: end - old.length, end, bytes }
        })
        return { path: `d/${index}`, digest: sha256(input), splices, input }
      })
      const root = folderWith(Object.fromEntries(edits.map(({ path, input }) => [path, input])))
      apply(root, { moves: moves({ d: 'e' }), edits })
      const after = edits.map(({ input, splices }) => Buffer.from(applySplices(input, splices)).toString('latin1'))
      expect(filesIn(root, 'latin1')).toEqual(Object.fromEntries(after.map((bytes, index) => [`e/${index}`, bytes])))
    }),
  )
}, 60_000)

test('for a terminal, decodes UTF-16, escapes controls and masks passwords', () => {
  const text = '\ufeff한\x1b[2J\r\n[https://a](ftp://kim:secret@b/old) //u:secret@c\r\n'
  const root = folderWith({ a: Buffer.from(text, 'utf16le') })
  const shown = String(diff(root, { edits: [edit('a', text, 'old', 'né', 'utf16le')] }, true))
  expect(shown).toContain(
    ' 한\\u001b[2J\n-[https://a](ftp://kim:***@b/old) //u:***@c\n+[https://a](ftp://kim:***@b/né)',
  )
})

test('refuses a file that has changed', () => {
  expect(() => diff(folderWith({ a: 'z' }), { edits: [edit('a', 'x', 'x', 'y')] })).toThrow('a: it has changed')
})
