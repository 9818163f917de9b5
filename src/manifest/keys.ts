import { createPrivateKey, createPublicKey, generateKeyPairSync, KeyObject } from 'node:crypto'
import { rmSync, writeFileSync } from 'node:fs'
import { causeOf, SiteError } from '../site/failure.js'
import { readText } from '../site/files.js'

/** An Ed25519 key: PEM text, the path of a PEM file, or a key that is already loaded. */
export type Key = string | Uint8Array | KeyObject

export function loadKey(key: Key, type: 'private' | 'public'): KeyObject {
  const text = key instanceof Uint8Array ? Buffer.from(key).toString() : key
  // Only a path is ever named in an error, and what looks like a piece of a key is none.
  const isPath = typeof key === 'string' && !/-----|\n|^MC4CAQ/.test(key)
  const refuse = (cause: string): SiteError =>
    new SiteError('invalid-key', `${isPath ? text : 'the key given'}: ${cause}`)
  let loaded = text
  if (!(loaded instanceof KeyObject)) {
    // A CI system's secret often holds its line breaks as "\n".
    const pem = isPath ? readText(loaded) : loaded.replaceAll('\\n', '\n')
    if (pem.includes('ENCRYPTED')) throw refuse('it has a passphrase; give the output of `openssl pkey -in KEY`')
    try {
      loaded = type === 'private' ? createPrivateKey(pem) : createPublicKey(pem)
    } catch {
      throw refuse(`this is not a ${type} key in PEM`)
    }
  }
  if (loaded.asymmetricKeyType !== 'ed25519') throw refuse(`this key is ${loaded.asymmetricKeyType}, not Ed25519`)
  if (type === 'private' && loaded.type !== type) throw refuse('this is not a private key')
  return loaded
}

/**
 * Writes a new Ed25519 key to `path`, readable only by its owner, and the public key to `path.pub`.
 *
 * @throws {SiteError} if either exists.
 */
export function keygen(path: string): void {
  const { privateKey, publicKey } = generateKeyPairSync('ed25519')
  const create = (file: string, pem: string | Buffer, mode: number): void => {
    try {
      writeFileSync(file, pem, { flag: 'wx', mode, flush: true })
    } catch (error) {
      const { code, syscall } = error as NodeJS.ErrnoException
      const exists = code === 'EEXIST'
      // Only a file that was opened is ours to remove.
      if (syscall !== 'open') rmSync(file, { force: true })
      if (file !== path) rmSync(path)
      throw new SiteError(
        'unwritable',
        `${file}: ${exists ? 'this exists, and a key never overwrites anything' : causeOf(error)}`,
      )
    }
  }
  create(path, privateKey.export({ type: 'pkcs8', format: 'pem' }), 0o600)
  create(`${path}.pub`, publicKey.export({ type: 'spki', format: 'pem' }), 0o644)
}
