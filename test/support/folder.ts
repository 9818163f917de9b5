import { spawnSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join, relative } from 'node:path'
import { onTestFinished } from 'vitest'

export const PROJECT = join(import.meta.dirname, '../..')
export const CLI = join(PROJECT, 'dist/cli/index.js')

/** A scratch folder that holds `files`, removed when the test ends. */
export function folderWith(files: Record<string, string | Uint8Array> = {}): string {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'basepoint-')))
  onTestFinished(() => rmSync(root, { recursive: true, force: true }))
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    writeFileSync(join(root, path), content)
  }
  return root
}

/** Every regular file under `root`, as text. */
export function filesIn(root: string, encoding: BufferEncoding = 'utf8'): Record<string, string> {
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name))
  return Object.fromEntries(paths.map((path) => [relative(root, path), readFileSync(path, encoding)]))
}

/** Runs the built command. */
export function basepoint(args: string[], options: { cwd?: string; input?: string | Uint8Array; env?: object } = {}) {
  const env = { ...process.env, FORCE_COLOR: undefined, ...options.env }
  const run = spawnSync(process.execPath, [CLI, ...args], { ...options, env, encoding: 'utf8', maxBuffer: 1 << 30 })
  return { status: run.status, stdout: run.stdout, stderr: run.stderr }
}

export function jsonLines(text: string) {
  return text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line))
}

/** The model-labelled site cases for one action. */
export function siteCases(action: string) {
  const cases = JSON.parse(readFileSync(join(PROJECT, 'test/fixtures/site.json'), 'utf8'))
  return cases.filter((entry) => entry.action === action)
}
