import { applyChanges } from '../../../src/site/change/apply.js'
import { sha256 } from '../../../src/site/change/changes.js'
import { withLock } from '../../../src/site/change/lock.js'

export const moves = (...pairs) => pairs.map((pair) => ({ from: pair.split('>')[0], to: pair.split('>')[1] }))

/** Puts a `+` before the content. */
export const edit = (path, content) => ({
  path,
  digest: content === undefined ? undefined : sha256(Buffer.from(content)),
  splices: [{ start: 0, end: 0, bytes: Buffer.from('+') }],
})

export const run = (root, changes) =>
  withLock(root, () => applyChanges(root, { moves: [], edits: [], symlinks: [], ...changes }))

// A swap, a chain, nested moves, a file moved below its own name, edits and a link that also move, and a new file.
export const BEFORE = {
  a: 'A',
  b: 'B',
  c: 'C',
  'd/': '',
  'd/e': 'E',
  'd/f': 'F',
  'd/l': '-> ../c',
  g: 'G',
  h: 'H',
  i: 'I',
}
export const CHANGES = {
  moves: moves('a>b', 'b>a', 'c>c/c', 'd>x/y', 'd/f>g', 'g>x/y/z/g'),
  edits: [edit('a', 'A'), edit('d/e', 'E'), edit('h', 'H'), edit('new')],
  symlinks: [{ path: 'd/l', from: '../c', to: '../../c/c' }],
}
export const AFTER = {
  a: 'B',
  b: '+A',
  'c/': '',
  'c/c': 'C',
  g: 'F',
  h: '+H',
  i: 'I',
  new: '+',
  'x/': '',
  'x/y/': '',
  'x/y/e': '+E',
  'x/y/l': '-> ../../c/c',
  'x/y/z/': '',
  'x/y/z/g': 'G',
}
