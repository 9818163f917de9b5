import {
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  fsync,
  lchownSync,
  lstatSync,
  openSync,
  readFileSync,
  readlinkSync,
  type Stats,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs'
import { promisify } from 'node:util'
import { applySplices } from '../../documents/splice.js'
import { SiteError } from '../failure.js'
import { type FileEdit, type SymlinkEdit, sha256 } from './changes.js'
import { digestAt, linkDigest, locate, tolerating } from './disk.js'

export function changedSinceRead(path: string): SiteError {
  return new SiteError('changed', `${path}: this has changed since it was read`)
}

function keepOwner({ uid, gid }: Stats, chown: (uid: number, gid: number) => void): void {
  // Apart, because someone who may not give a file away may still choose among their own groups.
  const notPermitted = ['EPERM', 'EINVAL', 'ENOTSUP', 'ENOSYS']
  tolerating(notPermitted, () => chown(-1, gid))
  tolerating(notPermitted, () => chown(uid, -1))
}

function readOriginal(root: string, { path, digest }: FileEdit): { bytes: Uint8Array; stats?: Stats } {
  if (digest === undefined) return { bytes: new Uint8Array() }
  const file = locate(root, path)
  const stats = lstatSync(file)
  if (!stats.isFile())
    throw new SiteError('not-a-file', `${path}: this is a symbolic link, a folder or a device, not a file`)
  const bytes = readFileSync(file)
  if (sha256(bytes) !== digest) throw changedSinceRead(path)
  return { bytes, stats }
}

/** Writes the edited file to `slot`, through to the disk, and gives its digest. No content is held while it waits. */
export function stageFile(root: string, edit: FileEdit, slot: string): Promise<string> {
  const { bytes, stats } = readOriginal(root, edit)
  const edited = applySplices(bytes, edit.splices)
  const digest = sha256(edited)
  const descriptor = openSync(slot, 'wx')
  try {
    writeFileSync(descriptor, edited)
    if (stats !== undefined) {
      const { uid, gid, mode } = fstatSync(descriptor)
      if (uid !== stats.uid || gid !== stats.gid) keepOwner(stats, (...owner) => fchownSync(descriptor, ...owner))
      // After the owner, since changing that clears the set-user-ID bit.
      if (mode !== stats.mode) fchmodSync(descriptor, stats.mode & 0o7777)
    }
  } catch (error) {
    closeSync(descriptor)
    throw error
  }
  return promisify(fsync)(descriptor)
    .finally(() => closeSync(descriptor))
    .then(() => digest)
}

/** Makes the retargeted link at `slot`, and gives its digest. */
export function stageLink(root: string, { path, from, to }: SymlinkEdit, slot: string): string {
  const link = locate(root, path)
  if (digestAt(link) !== linkDigest(from)) throw changedSinceRead(path)
  // Windows has two kinds of link, and cannot tell which is meant from a target that does not resolve from the slot.
  const toFolder = process.platform === 'win32' && statSync(link, { throwIfNoEntry: false })?.isDirectory()
  symlinkSync(to, slot, toFolder ? 'dir' : 'file')
  keepOwner(lstatSync(link), (...owner) => lchownSync(slot, ...owner))
  return linkDigest(readlinkSync(slot))
}
