import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { compare } from './compare.js'
import { sitePath } from './inputs.js'
import { CLI, measure, node } from './process.js'

const root = mkdtempSync(join(tmpdir(), 'basepoint-bench-'))
try {
  cpSync(sitePath('python'), root, { recursive: true, verbatimSymlinks: true })
  // Each run moves the folder on from where the last one left it, to another depth.
  const places = [join(root, 'library'), join(root, 'reference/stdlib')]
  const mv = (): string[] => ['mv', ...places.reverse().toReversed(), '--root', root]
  await compare({
    work: 'mv library/, python, whole process',
    target: 1 / 4,
    rounds: 5,
    basepoint: () => node(CLI, ...mv()),
    peers: { 'basepoint check': () => node(CLI, 'check', root) },
  })
  measure('mv library/, python', ...mv())
} finally {
  rmSync(root, { recursive: true })
}
