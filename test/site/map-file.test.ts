import { join } from 'node:path'
import { stringify } from 'csv-stringify/sync'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { readMoveMap } from '../../src/site/move/map-file.js'
import { folderWith } from '../support/folder.js'

const read = (content) => readMoveMap(join(folderWith({ 'm.csv': content }), 'm.csv'))

test.each([
  'a.html,x/é.html\nb,c',
  '\ufeffFrom,TO\r\na.html,x/é.html\r\n\r\n,\r\nb,c\r\n',
  Buffer.from('\ufeffold\tnew\r\na.html\tx/é.html\r\nb\tc', 'utf16le'),
  'note\tfrom\tto\n\t"a.html"\tx/é.html\n\tb\tc',
  'sep=|\ra.html|x/é.html\rb|c',
  'Site moves, May;;\n\nDestination;Why;Source\nx/é.html;"a;\nb";a.html\nc;;b',
  ' "/a.html" , .\\x\\é.html \n./b/,c/',
  ',a.html,x/é.html,\n,b,c,\n,b,c,',
])('reads %j', (content) => {
  expect(read(content)).toEqual([
    { from: 'a.html', to: 'x/é.html' },
    { from: 'b', to: 'c' },
  ])
})

test('a folder to move into keeps its slash', () => {
  expect(read('a,b/\nc/d,/')).toEqual([
    { from: 'a', to: 'b/' },
    { from: 'c/d', to: 'd' },
  ])
})

test.each([
  ['', ':1: there are no moves'],
  ['from,to\n', ':1: there are no moves'],
  [Buffer.from('a,b\ncaf\xe9,c', 'latin1'), ':2: this is not UTF-8'],
  ['a;b\n\nc', ':3: a row needs two paths'],
  ['a,b;c', ':1: more than one separator'],
  ['a.html,b.html\nold,new', ':2: this may be a header or a move'],
  ['from,to\na,b\nfrom,to', ':3: the header is repeated'],
  ['from,to,old\na,b,c', ':1: more than two columns'],
  ['from,to\na,b,c', ':2: this row has more cells'],
  ['sep=;\nfrom;to\na;', ':3: the "to" path is missing'],
  ['a,b\n\n"c,d\ne,f', ':3: a quote is never closed'],
  ['a,x/../../b', ':1: x/../../b leads out of the root'],
  ['/../a,b', ':1: /../a leads out of the root'],
  ['C:\\site\\a,b', ':1: the "from" path names a host or a drive'],
  ['a,b\na,c', ':2: line 1 already moves a to b'],
  ['/,b', ':1: the root itself'],
])('refuses %j', (content, message) => {
  expect(() => read(content)).toThrow(`m.csv${message}`)
})

test('reads what a CSV writer wrote', () => {
  const name = fc.string({ unit: fc.constantFrom(...'a,;" é\t') }).map((middle) => `x${middle}.md`)
  const moves = fc.uniqueArray(fc.record({ from: name, to: name }), { selector: (move) => move.from, minLength: 1 })
  fc.assert(
    fc.property(moves, fc.constantFrom(',', ';', '\t'), (rows, delimiter) => {
      expect(read(stringify(rows, { header: true, delimiter }))).toEqual(rows)
    }),
  )
})
