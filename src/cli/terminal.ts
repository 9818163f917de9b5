import { once } from 'node:events'
import type { Problem } from '../documents/link.js'
import { place, printable } from './formats/style.js'

export const EXIT = { fine: 0, findings: 1, failed: 2 } as const

/** The worst status so far stands. */
export function raiseExit(status: number): void {
  process.exitCode = Math.max(Number(process.exitCode ?? 0), status)
}

/** Says on stderr why the command could not do its job. */
export function fail(error: unknown): void {
  const message = error instanceof Error ? error.message : String(error)
  note(`error: ${message.split('\n').map(printable).join('\n')}`)
  raiseExit(EXIT.failed)
}

export function note(line: string): void {
  process.stderr.write(`${line}\n`)
}

/** Names each problem on stderr. An error means that something was not read, so the job is not wholly done. */
export function reportProblems(problems: readonly Problem[]): void {
  for (const problem of problems) {
    note(`${problem.severity}: ${place(problem)}: ${printable(problem.message)}`)
    if (problem.severity === 'error') raiseExit(EXIT.failed)
  }
}

/** Writes to stdout, and waits while the reader is behind. */
export async function write(chunk: string | Uint8Array): Promise<void> {
  if (!process.stdout.write(chunk)) await once(process.stdout, 'drain')
}

/** Writes many small pieces in few large ones. */
export async function writeAll(pieces: Iterable<string>): Promise<void> {
  let text = ''
  for (const piece of pieces) {
    text += piece
    if (text.length < 1 << 16) continue
    await write(text)
    text = ''
  }
  await write(text)
}

/** A reader that has seen enough, as `head` soon has, is no error. */
export function quitOnClosedPipe(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') fail(`cannot write the output: ${error.message}`)
    process.exit()
  })
}

/** Follows NO_COLOR and FORCE_COLOR, as Node does. */
export function wantsColour(): boolean {
  const forced = process.env.FORCE_COLOR
  return forced === undefined ? process.stdout.isTTY && process.stdout.hasColors() : forced !== '0'
}

const PROGRESS_DELAY_MS = 500

/** Runs `work`, showing what it reports on a terminal once it has lasted a moment. */
export async function withProgress<T>(work: (report: (text: string) => void) => Promise<T>): Promise<T> {
  if (!process.stderr.isTTY) return work(() => {})
  const spinner = (await import('yocto-spinner')).default({ handleSignals: false })
  const start = performance.now()
  try {
    return await work((text) => {
      spinner.text = text
      if (!spinner.isSpinning && performance.now() - start > PROGRESS_DELAY_MS) spinner.start()
    })
  } finally {
    spinner.stop()
  }
}
