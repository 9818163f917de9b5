import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { basepoint, PROJECT } from '../support/folder.js'

const COMMANDS = readdirSync(join(PROJECT, 'src/cli/commands')).map((file) => file.replace('.ts', ''))
const MANUAL = readdirSync(join(PROJECT, 'docs'))
  .filter((file) => file.endsWith('.md'))
  .map((file) => readFileSync(join(PROJECT, 'docs', file), 'utf8'))
  .join('\n')

test.each(COMMANDS)('%s has an example in its help, and the manual names each of its options', (command) => {
  const { status, stdout } = basepoint([command, '--help'])
  expect(status).toBe(0)
  expect(stdout).toMatch(new RegExp(`^Examples?:\\n  basepoint ${command} `, 'm'))
  const options = stdout.match(/(?<=^ {2})--[a-z-]+/gm) ?? []
  expect(options.filter((option) => !MANUAL.includes(option))).toEqual([])
})

test.each([[[]], [['nope']], [['check', '--nope']], [['links', '--threads', 'x']]])('%j is status 2', (args) => {
  expect(basepoint(args)).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(/^(?:Usage|error):/) })
})
