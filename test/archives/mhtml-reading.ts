import { readMhtml } from '../../src/archives/mhtml.js'
import { extractLinks } from '../../src/documents/extract.js'

/** Reads an archive that arrives in chunks of `size` bytes. */
export async function readArchive(input: string | Uint8Array, size = 65_536) {
  const bytes = Buffer.from(input)
  async function* chunks() {
    for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size)
  }
  const members = []
  const faults = []
  for await (const item of readMhtml(chunks())) ('severity' in item ? faults : members).push(item)
  const links = members.flatMap(({ part, body }) =>
    body ? extractLinks(body.content, { ...body, part, document: 'archive' }).links : [],
  )
  return { members, faults, links, targets: links.map((link) => link.target) }
}
