import { execFileSync } from 'node:child_process'
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { compare } from './compare.js'
import { sitePath } from './inputs.js'
import { CLI, measure, node } from './process.js'

const scratch = mkdtempSync(join(tmpdir(), 'basepoint-bench-'))
const at = (name: string): string => join(scratch, name)
const commands = (site: string) => ({
  seal: ['seal', site, '--key', at('key'), '--out', at('manifest')],
  verify: ['verify', at('manifest'), '--key', at('key.pub')],
  'verify --root': ['verify', at('manifest'), '--key', at('key.pub'), '--root', site],
})
/** Any status but 0 throws. */
const succeed = (...args: string[]): unknown => execFileSync(process.execPath, [CLI, ...args], { stdio: 'ignore' })

try {
  succeed('keygen', '--out', at('key'))
  for (const [name, args] of Object.entries(commands(sitePath('python')))) {
    await compare({
      work: `${name}, python, whole process`,
      target: 1 / 2,
      rounds: 5,
      basepoint: () => succeed(...args),
      peers: { 'links --format jsonl': () => node(CLI, 'links', sitePath('python'), '--format', 'jsonl') },
    })
    measure(`${name}, python`, ...args)
  }

  for (let copy = 0; copy < 10; copy++) cpSync(sitePath('python'), at(`large/${copy}`), { recursive: true })
  writeFileSync(at('moves.csv'), 'library,reference/stdlib\n')
  succeed('mv', '--map', at('moves.csv'), '--root', at('large/0'))
  succeed('seal', at('large/0'), '--out', at('moved'))
  const diff = ['diff', at('manifest'), at('moved'), '--map', at('moves.csv')]
  succeed(...diff)
  measure('diff --map after mv, python (status 0)', ...diff)
  for (const [name, args] of Object.entries(commands(at('large')))) measure(`${name}, 10 copies`, ...args)
} finally {
  rmSync(scratch, { recursive: true })
}
