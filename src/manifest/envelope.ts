import { createPublicKey, type KeyObject, sign, verify } from 'node:crypto'
import { sha256 } from '../site/change/changes.js'

const PAYLOAD_TYPE = 'application/vnd.in-toto+json'
const STATEMENT_TYPE = 'https://in-toto.io/Statement/v1'
/** A name, not a place: `.invalid` never resolves (RFC 2606). */
const PREDICATE_TYPE = 'https://basepoint.invalid/manifest'

/** DSSE's pre-authentication encoding: the bytes that are signed. */
export function pae(payloadType: string, payload: Uint8Array): Buffer {
  return Buffer.concat([
    Buffer.from(`DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${payload.length} `),
    payload,
  ])
}

/** A DSSE envelope that holds an in-toto Statement about a manifest. */
export function signStatement(name: string, digest: string, key: KeyObject): string {
  const subject = [{ name, digest: { sha256: digest } }]
  const payload = Buffer.from(
    JSON.stringify({ _type: STATEMENT_TYPE, subject, predicateType: PREDICATE_TYPE, predicate: {} }),
  )
  const keyid = sha256(createPublicKey(key).export({ type: 'spki', format: 'der' }))
  const sig = sign(null, pae(PAYLOAD_TYPE, payload), key).toString('base64')
  return `${JSON.stringify({ payload: payload.toString('base64'), payloadType: PAYLOAD_TYPE, signatures: [{ keyid, sig }] })}\n`
}

/** The digests of the manifests that `key` vouches for in an envelope, or why there are none. `keyid` is never trusted. */
export function openEnvelope(
  envelope: Record<string, unknown>,
  key: KeyObject,
): { digests: unknown[] } | { fault: string } {
  const { payload, payloadType, signatures } = envelope
  if (typeof payload !== 'string' || typeof payloadType !== 'string' || !Array.isArray(signatures)) {
    return { fault: 'this is not a DSSE envelope' }
  }
  const bytes = Buffer.from(payload, 'base64')
  const signed = pae(payloadType, bytes)
  if (
    !signatures.some(
      (entry) => typeof entry?.sig === 'string' && verify(null, signed, key, Buffer.from(entry.sig, 'base64')),
    )
  ) {
    return { fault: 'it holds no valid signature by the key given' }
  }
  const other = { fault: 'the key signed this, but it is not a statement about a basepoint manifest' }
  try {
    const { _type, predicateType, subject } = JSON.parse(bytes.toString())
    if (payloadType !== PAYLOAD_TYPE || _type !== STATEMENT_TYPE || predicateType !== PREDICATE_TYPE) return other
    return { digests: subject.map((entry: { digest: { sha256: unknown } }) => entry.digest.sha256) }
  } catch {
    return other
  }
}
