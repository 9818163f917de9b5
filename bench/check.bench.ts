import { cpSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { compare } from './compare.js'
import { dataPath, sitePath } from './inputs.js'
import { CLI, measure, node } from './process.js'

const MODULES = join(import.meta.dirname, '../node_modules')

for (const [site, target] of [
  ['python', 8],
  ['postgresql', 5],
  ['apache', undefined],
  ['git', undefined],
] as const) {
  await compare({
    work: `check, ${site}, whole process`,
    target,
    rounds: 5,
    basepoint: () => node(CLI, 'check', sitePath(site)),
    peers: {
      'check-html-links': () => node(join(MODULES, 'check-html-links/src/cli.js'), '--root-dir', sitePath(site)),
    },
  })
}

const book = dataPath('markdown-site')
const plugin = `${join(MODULES, 'remark-validate-links/index.js')}=repository:false`
await compare({
  work: 'check, Markdown site, whole process',
  target: 4,
  rounds: 5,
  basepoint: () => node(CLI, 'check', book, '--slugs', 'mdbook'),
  peers: {
    'remark-validate-links': () =>
      node(join(MODULES, 'remark-cli/cli.js'), '--no-config', '--no-stdout', '--quiet', '--use', plugin, book),
  },
})

const large = mkdtempSync(join(tmpdir(), 'basepoint-bench-'))
try {
  for (let copies = 1; copies <= 20; copies++) {
    cpSync(sitePath('python'), join(large, String(copies)), { recursive: true })
    if (copies === 2 || copies === 20) measure(`check, ${copies} copies of python`, 'check', large)
  }
} finally {
  rmSync(large, { recursive: true })
}
