import { existsSync, lstatSync, readdirSync, readFileSync, readlinkSync, realpathSync } from 'node:fs'
import { hostname, uptime } from 'node:os'
import { dirname, join, resolve } from 'node:path'

/** The one folder in a root that holds the lock, the journal and the files in transit. */
export const STATE_FOLDER = '.basepoint-journal'
export const JOURNAL_FILE = 'journal.json'
/** A process on another machine cannot be asked whether it lives, so its lock counts while it keeps touching it. */
export const LEASE_MS = 300_000
export const LOCK_NAME = /^lock\.([1-9]\d*)\.(\d*)\.([\w-]*)\.\w+$/

/** Locks that this process has finished with but could not delete. */
export const abandonedLocks = new Set<string>()

function ifReadable<T>(read: () => T): T | undefined {
  try {
    return read()
  } catch {
    return undefined
  }
}

/** Where process ids mean what they mean here: containers may share a host name, but not a PID namespace. */
function machine(): string {
  const namespace = ifReadable(() => readlinkSync('/proc/self/ns/pid')) ?? ''
  return `${hostname().slice(0, 64)}-${namespace.replace(/\D/g, '')}`.replace(/[^\w-]/g, '-')
}

/** Fields 3 and 22 of proc_pid_stat(5), on Linux. The start time tells a process from a later one with its id. */
function statusOf(pid: number): { state?: string; start?: string } {
  const line = ifReadable(() => readFileSync(`/proc/${pid}/stat`, 'latin1'))
  const fields = line?.slice(line.lastIndexOf(')') + 2).split(' ')
  return { state: fields?.[0], start: fields?.[19] }
}

/** The name says everything, so a lock is never seen half written. */
export function newLockName(): string {
  return ['lock', process.pid, statusOf(process.pid).start, machine(), Math.random().toString(36).slice(2)].join('.')
}

function isHeld(state: string, name: string): boolean {
  const [, pid, start, host] = LOCK_NAME.exec(name) ?? []
  if (pid === undefined || abandonedLocks.has(name)) return false
  const stats = lstatSync(join(state, name), { throwIfNoEntry: false })
  if (stats === undefined) return false
  const age = Date.now() - stats.mtimeMs
  if (host !== machine()) return age < LEASE_MS
  const status = statusOf(Number(pid))
  if (start && status.start) return status.start === start && status.state !== 'Z'
  if (age > uptime() * 1000) return false
  try {
    return process.kill(Number(pid), 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** The name of a lock on `root`, other than `own`, whose process is alive. */
export function liveLock(root: string, own?: string): string | undefined {
  const state = join(root, STATE_FOLDER)
  return readdirSync(state).find((name) => name !== own && isHeld(state, name))
}

/** `path` and every folder above it, nearest first. */
export function upFrom(path: string): string[] {
  return dirname(path) === path ? [path] : [path, ...upFrom(dirname(path))]
}

/** The root, at or above `path`, whose journal awaits recovery because the run that wrote it has ended. */
export function recoveryDue(path: string): string | undefined {
  return upFrom(ifReadable(() => realpathSync(path)) ?? resolve(path)).find((root) => {
    const journal = join(root, STATE_FOLDER, JOURNAL_FILE)
    // The second look is for a run that finished in the meantime.
    return existsSync(journal) && ifReadable(() => liveLock(root)) === undefined && existsSync(journal)
  })
}
