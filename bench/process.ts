import { spawnSync } from 'node:child_process'
import { join } from 'node:path'

export const CLI = join(import.meta.dirname, '../dist/cli/index.js')

/** Runs Node to its end and throws its output away. A run that crashes must not count as a fast one. */
export function node(...args: string[]): void {
  const { status, stderr } = spawnSync(process.execPath, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  })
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
