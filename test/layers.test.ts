import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { expect, test } from 'vitest'
import { PROJECT } from './support/folder.js'

/** A folder imports only from itself and from rows above its own. */
const ROWS = [
  ['syntax'],
  ['uri'],
  ['whatwg', 'historic', 'urn', 'ajv'],
  ['address'],
  ['documents'],
  ['archives'],
  ['site'],
  ['manifest'],
  ['cli'],
]
const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder))

const imports = readdirSync(join(PROJECT, 'src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts') && file !== 'index.ts')
  .flatMap((file) =>
    [...readFileSync(join(PROJECT, 'src', file), 'utf8').matchAll(/(?:from |import\()'([^' ]+)'/g)].map(([, name]) => ({
      file,
      folder: file.split('/')[0],
      name,
      into: name.startsWith('.') ? join(dirname(file), name).split('/')[0] : undefined,
    })),
  )

test('imports run one way', () => {
  expect(imports.filter(({ folder }) => rowOf(folder) === -1)).toEqual([])
  expect(imports.filter(({ folder, into }) => into && into !== folder && rowOf(into) >= rowOf(folder))).toEqual([])
})

test('the core has no dependencies', () => {
  expect(imports.filter(({ folder, into }) => rowOf(folder) <= rowOf('uri') && !into)).toEqual([])
})

test('everything down to documents runs in a browser', () => {
  const portable = imports.filter(
    ({ folder, file }) => rowOf(folder) <= rowOf('documents') && !file.endsWith('-node.ts'),
  )
  expect(portable.filter(({ name }) => name.startsWith('node:'))).toEqual([])
})
