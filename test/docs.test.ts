import { spawnSync } from 'node:child_process'
import { chmodSync, cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { CLI, folderWith, PROJECT } from './support/folder.js'

const PAGES = ['README.md', ...readdirSync(join(PROJECT, 'docs')).map((name) => `docs/${name}`)].filter((name) =>
  name.endsWith('.md'),
)

const blocks = (language) =>
  PAGES.flatMap((page) => {
    const text = readFileSync(join(PROJECT, page), 'utf8')
    return [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(({ 1: code, index }) => ({
      where: `${page}:${text.slice(0, index).split('\n').length}`,
      code,
    }))
  })

/** A user's folder: the examples, the package installed, and the command on the path. */
function workplace() {
  const cwd = folderWith({ '.bin/basepoint': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n` })
  chmodSync(join(cwd, '.bin/basepoint'), 0o755)
  cpSync(join(PROJECT, 'examples'), join(cwd, 'examples'), { recursive: true })
  mkdirSync(join(cwd, 'node_modules'))
  symlinkSync(PROJECT, join(cwd, 'node_modules/basepoint'))
  symlinkSync(join(PROJECT, 'node_modules/ajv'), join(cwd, 'node_modules/ajv'))
  const env = { ...process.env, FORCE_COLOR: undefined, PATH: `${cwd}/.bin:${process.env.PATH}` }
  return { cwd, env, encoding: 'utf8' } as const
}

test.each(blocks('js'))('the program at $where', ({ code }) => {
  const options = workplace()
  const asserting = code.replace(/^(\s*)(.+?) +\/\/ => (.+)$/gm, '$1;assertSame($2, $3\n)')
  writeFileSync(
    join(options.cwd, 'example.mjs'),
    `import { deepStrictEqual as assertSame } from 'node:assert'\n${asserting}`,
  )
  expect(spawnSync(process.execPath, ['example.mjs'], options)).toMatchObject({ status: 0, stderr: '' })
})

test.each(blocks('console'))('the session at $where', ({ code }) => {
  const options = workplace()
  for (const [, command, shown] of code.matchAll(/^\$ (.*)\n((?:(?!\$ ).*\n)*)/gm)) {
    const { stdout, stderr } = spawnSync('bash', ['-c', command], options)
    if (!/^…$/m.test(shown)) expect(stdout + stderr, command).toBe(shown)
    const pattern = shown.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&').replace(/^…\n/gm, '(?:.*\\n)*')
    expect(stdout + stderr, command).toMatch(new RegExp(`^${pattern}$`))
  }
})
