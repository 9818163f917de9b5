import { appendFileSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import { response } from '../test/support/warc-records.js'
import { compare } from './compare.js'
import { pages, SITES } from './inputs.js'
import { CLI, measure, node } from './process.js'

const PEER = join(import.meta.dirname, 'warc-peer.mjs')
const folder = mkdtempSync(join(tmpdir(), 'basepoint-warc-'))
const records = SITES.flatMap(pages).map(({ url, bytes }) => response(url, bytes))

/** Writes the sites' pages, over and over, until they come to `size` before any packing. */
function write(name: string, size: number, stored: Buffer[]): { path: string; bytes: number } {
  const path = join(folder, name)
  let bytes = 0
  for (let index = 0; bytes < size; index = (index + 1) % records.length) {
    appendFileSync(path, stored[index])
    bytes += records[index].length
  }
  return { path, bytes }
}

try {
  const layouts = { warc: records, 'warc.gz': records.map((record) => gzipSync(record)) }
  for (const [extension, stored] of Object.entries(layouts)) {
    const { path, bytes } = write(`small.${extension}`, 1e8, stored)
    await compare({
      work: `links --format jsonl, 100 MB as .${extension}, whole process`,
      target: 2,
      per: { bytes },
      rounds: 3,
      basepoint: () => node(CLI, 'links', path, '--format', 'jsonl'),
      peers: { 'warcio + htmlparser2': () => node(PEER, path) },
    })
    measure(`100 MB as .${extension}`, 'links', path, '--format', 'jsonl')
    measure(`1 GB as .${extension}`, 'links', write(`large.${extension}`, 1e9, stored).path, '--format', 'jsonl')
  }
} finally {
  rmSync(folder, { recursive: true })
}
