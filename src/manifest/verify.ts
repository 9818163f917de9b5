import { createHash, type KeyObject } from 'node:crypto'
import { appendFileSync, existsSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { Problem } from '../documents/link.js'
import { SiteError } from '../site/failure.js'
import { readJson } from '../site/files.js'
import type { PoolOptions } from '../site/pool.js'
import type { Change } from './changes.js'
import { openEnvelope } from './envelope.js'
import { digestOfFile, generate, headerFor } from './generate.js'
import { type Key, loadKey } from './keys.js'
import { readHeader, readRecords } from './read.js'
import type { Header, Totals } from './records.js'
import { Replay } from './redact.js'

export interface VerifyOptions extends PoolOptions {
  /** The public key. No other is trusted. */
  key: Key
  /** The folder or file to compare with the manifest. */
  root?: string | undefined
  /** Where `root` is served. Default: where the manifest says. */
  siteUrl?: string | undefined
}

export interface VerifyResult extends Totals {
  passed: boolean
  /** Why the manifest cannot be trusted. If there are any, `root` was not compared. */
  failures: string[]
  /** How the documents under `root` differ from it. */
  changes: Change[]
  /** What could not be read under `root`. */
  problems: Problem[]
}

const MAX_FAILURES = 20
const ALTERED = 'this is not the file that was signed: its SHA-256 differs'

/** The digests that the key has signed, or why there are none. */
function signedDigests(manifest: string, key: KeyObject): unknown[] | string {
  const path = `${manifest}.sig`
  if (!existsSync(path)) return `${path}: there is no signature`
  try {
    const opened = openEnvelope(readJson(path), key)
    return 'fault' in opened ? `${path}: ${opened.fault}` : opened.digests
  } catch (error) {
    if (error instanceof SiteError && error.code === 'invalid-json') return error.message
    throw error
  }
}

/** Resolves every record again. The digest is taken from the very bytes that are checked. */
function replayRecords(manifest: string, { dialect }: Header, signed: unknown[]): Totals & { failures: string[] } {
  const replay = new Replay(dialect)
  const hash = createHash('sha256')
  const failures: string[] = []
  const totals = readRecords(
    manifest,
    (record, line) => {
      if (!('reference' in record) || replay.holds(record) || failures.length === MAX_FAILURES) return
      failures.push(`${manifest}:${line}: this target does not follow from its reference and base`)
    },
    (bytes) => hash.update(bytes),
  )
  return { ...totals, failures: signed.includes(hash.digest('hex')) ? failures : [`${manifest}: ${ALTERED}`] }
}

async function changesUnder(root: string, header: Header, manifest: string, pool: PoolOptions): Promise<Change[]> {
  const scratch = mkdtempSync(join(tmpdir(), 'basepoint-'))
  try {
    const current = join(scratch, 'current.jsonl')
    await generate(root, header, manifest, (chunk) => appendFileSync(current, chunk), pool)
    return (await (await import('./diff.js')).diff(manifest, current)).changes
  } finally {
    rmSync(scratch, { recursive: true })
  }
}

async function check(manifest: string, signed: unknown[], options: VerifyOptions): Promise<Partial<VerifyResult>> {
  const { root } = options
  const recorded = readHeader(manifest)
  if (root === undefined) return replayRecords(manifest, recorded, signed)
  const digest = await digestOfFile(manifest)
  if (!signed.includes(digest)) return { failures: [`${manifest}: ${ALTERED}`] }

  const header = headerFor({
    ...recorded.options,
    dialect: recorded.dialect,
    siteUrl: options.siteUrl ?? recorded.siteUrl ?? undefined,
  })
  const { sha256, ...current } = await generate(root, header, manifest, () => {}, options)
  // Every record has just been resolved again, from the documents themselves, and came out the same to the byte.
  if (sha256 === digest)
    return { ...current, problems: current.problems.map((problem) => ({ ...problem, severity: 'warning' })) }
  const replayed = replayRecords(manifest, recorded, signed)
  if (replayed.failures.length > 0) return replayed
  return { ...replayed, problems: current.problems, changes: await changesUnder(root, header, manifest, options) }
}

/**
 * Checks that `key` signed a manifest, that each target follows from its reference and base and, given `root`, that
 * the documents are as they were.
 *
 * @throws {SiteError} if it cannot tell: a file or the key is unreadable, or the format version is a later one.
 * @example (await verify('links.jsonl', { key: 'site.key.pub', root: 'public' })).passed
 */
export async function verify(manifest: string, options: VerifyOptions): Promise<VerifyResult> {
  if (options.siteUrl !== undefined && options.root === undefined) {
    throw new SiteError('invalid-option', 'a site URL says where the documents are served now; give --root too')
  }
  const signed = signedDigests(manifest, loadKey(options.key, 'public'))
  const result: VerifyResult = { passed: false, documents: 0, links: 0, failures: [], changes: [], problems: [] }
  try {
    readHeader(manifest)
    Object.assign(result, typeof signed === 'string' ? { failures: [signed] } : await check(manifest, signed, options))
  } catch (error) {
    if (!(error instanceof SiteError && error.code === 'invalid-manifest')) throw error
    result.failures.push(error.message)
  }
  const unread = result.problems.some(({ severity }) => severity === 'error')
  result.passed = result.failures.length === 0 && result.changes.length === 0 && !unread
  return result
}
