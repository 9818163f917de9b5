import { MAX_HEADER_BYTES } from '../limits.js'

const [LF, CR] = [0x0a, 0x0d]

/** A first line and named fields: the syntax that WARC (1.1 §4) takes from HTTP (RFC 9112 §2.1). */
export interface Head {
  /** The values of each field in order, by its name in lower case. */
  readonly fields: ReadonlyMap<string, readonly string[]>
  /** In bytes, with the empty line that ends it. */
  readonly length: number
  /** False if the bytes, or the limit on a head's size, ended before an empty line. */
  readonly complete: boolean
}

function endOfHead(bytes: Buffer): number | undefined {
  for (let index = bytes.indexOf(LF); index !== -1; index = bytes.indexOf(LF, index + 1)) {
    const next = bytes[index + 1] === CR ? index + 2 : index + 1
    if (bytes[next] === LF) return next + 1
  }
  return undefined
}

export function parseHead(bytes: Buffer): Head {
  const end = endOfHead(bytes.subarray(0, MAX_HEADER_BYTES))
  const length = end ?? Math.min(bytes.length, MAX_HEADER_BYTES)
  const lines = bytes
    .toString('utf8', 0, length)
    .replace(/\r?\n[ \t]+/g, ' ')
    .split('\n')
  const fields = new Map<string, string[]>()
  for (const line of lines.slice(1)) {
    const colon = line.indexOf(':')
    if (colon === -1) continue
    const name = line.slice(0, colon).trimEnd().toLowerCase()
    const values = fields.get(name) ?? []
    values.push(line.slice(colon + 1).trim())
    fields.set(name, values)
  }
  return { fields, length, complete: end !== undefined }
}

/** A field that should occur once. Of several, the last counts, as browsers have it for Content-Type. */
export function field(head: Head | undefined, name: string): string | undefined {
  return head?.fields.get(name)?.at(-1)
}
