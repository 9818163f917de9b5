import { spawnSync } from 'node:child_process'
import { closeSync, openSync } from 'node:fs'
import { join } from 'node:path'
import { buildSync } from 'esbuild'

export const CLI = join(import.meta.dirname, '../dist/cli/index.js')

/** Compiles a peer's script ahead of time, so that it starts as fast as it can. */
export function peer(name: string): string {
  const outfile = join(import.meta.dirname, `../dist/bench/${name}.js`)
  const entryPoints = [join(import.meta.dirname, `peers/${name}.ts`)]
  buildSync({ entryPoints, outfile, format: 'esm' })
  return outfile
}

export const node = (...args: string[]): void => nodeReading(undefined, ...args)

/** Runs Node to its end, with a file as its input, and throws its output away. A crash must not count as speed. */
export function nodeReading(file: string | undefined, ...args: string[]): void {
  const input = file === undefined ? 'ignore' : openSync(file, 'r')
  const { status, stderr } = spawnSync(process.execPath, args, {
    stdio: [input, 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  })
  if (input !== 'ignore') closeSync(input)
  const crashed = (status !== 0 && status !== 1) || /^Node\.js v/m.test(stderr)
  if (crashed) throw new Error(`node ${args.join(' ')} ended with status ${status}: ${stderr.slice(-500)}`)
}

// Linux only. `maxRSS` would not do: a child inherits its parent's.
const REPORT_PEAK =
  'data:text/javascript,import fs from "fs";process.on("exit",()=>console.error("peak",/VmHWM:\\s*(\\d+)/.exec(fs.readFileSync("/proc/self/status","utf8"))[1]))'

/** Runs the command once, and prints its time and the most memory that it held. */
export function measure(work: string, ...args: string[]): void {
  const start = performance.now()
  const { stderr } = spawnSync(process.execPath, ['--import', REPORT_PEAK, CLI, ...args], {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  })
  const peak = Math.max(...[...stderr.matchAll(/^peak (\d+)$/gm)].map((match) => Number(match[1])))
  console.log(`${work}: ${((performance.now() - start) / 1000).toFixed(2)} s, ${(peak / 1024).toFixed(0)} MB at most`)
}
