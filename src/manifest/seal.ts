import { statSync } from 'node:fs'
import { basename, join } from 'node:path'
import type { Dialect } from '../documents/dialects.js'
import { SiteError } from '../site/failure.js'
import { AtomicFile, readJson } from '../site/files.js'
import { partNamed } from '../site/inputs.js'
import { parentOf } from '../site/move/path-map.js'
import { isFolder } from '../site/site.js'
import { parseSiteUrl, urlOfPath } from '../site/site-url.js'
import { signStatement } from './envelope.js'
import { type Generated, type GenerateOptions, generate, headerFor } from './generate.js'
import { type Key, loadKey } from './keys.js'
import { readHeader } from './read.js'
import type { RecordedOptions } from './records.js'

export interface SealOptions extends RecordedOptions, GenerateOptions {
  /** The manifest's path. The signature goes beside it, with `.sig` added. */
  out: string
  /** The private key. Without one the manifest is unsigned. */
  key?: Key | undefined
  siteUrl?: string
  /** The folder that `siteUrl` serves, if the path sealed is only a part of it. */
  root?: string
  dialect?: Dialect
}

export interface SealResult extends Generated {
  signed: boolean
}

/** A manifest names documents from what was sealed, so it records where that is served. */
function sealedPart(path: string, { root, siteUrl }: SealOptions): { part: string; siteUrl: string | undefined } {
  if (root === undefined) return { part: path, siteUrl }
  const inner = partNamed(root, path)
  const folder = isFolder(path) ? inner : parentOf(inner)
  return { part: join(root, inner), siteUrl: siteUrl && urlOfPath(parseSiteUrl(siteUrl), folder) }
}

function assertEnvelope(path: string): void {
  if (!('payloadType' in readJson(path))) throw new Error(`${path}: this is not a DSSE envelope`)
}

/** Only an earlier file of the same kind is replaced: anything else there is somebody's data. */
function assertReplaceable(path: string, assertKind: (path: string) => unknown): void {
  try {
    const found = statSync(path, { throwIfNoEntry: false })
    if (found?.isFile() === false) throw new Error(`${path}: this is not a regular file`)
    if (found?.size) assertKind(path)
  } catch (error) {
    throw new SiteError('would-overwrite', `${(error as Error).message}; it will not be overwritten`)
  }
}

/**
 * Writes the manifest of a folder or file: each document's digest, and each link's reference, base and target.
 * What could not be read is recorded as such, and returned in `problems`.
 *
 * @example await seal('public', { out: 'links.jsonl', key: 'site.key', siteUrl: 'https://example.com/' })
 */
export async function seal(path: string, options: SealOptions): Promise<SealResult> {
  const { out } = options
  const key = options.key === undefined ? undefined : loadKey(options.key, 'private')
  assertReplaceable(out, readHeader)
  if (key !== undefined) assertReplaceable(`${out}.sig`, assertEnvelope)
  const manifest = new AtomicFile(out)
  let signature: AtomicFile | undefined
  try {
    const { part, siteUrl } = sealedPart(path, options)
    const result = await generate(
      part,
      headerFor({ ...options, siteUrl }),
      out,
      (chunk) => manifest.write(chunk),
      options,
    )
    if (result.documents === 0) throw new SiteError('no-documents', `${path}: there is no document to seal`)
    if (key !== undefined) {
      signature = new AtomicFile(`${out}.sig`)
      signature.write(signStatement(basename(out), result.sha256, key))
    }
    manifest.commit()
    signature?.commit()
    return { ...result, signed: key !== undefined }
  } finally {
    manifest.discard()
    signature?.discard()
  }
}
