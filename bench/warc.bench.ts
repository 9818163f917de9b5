import { mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { compare } from './compare.js'
import { CLI, measure, node, peer } from './process.js'

const script = peer('warc')
const folder = mkdtempSync(join(tmpdir(), 'basepoint-warc-'))

function write(name: string, bytes: number): string {
  const path = join(folder, name)
  node('--import', 'tsx', join(import.meta.dirname, 'warc-write.ts'), path, String(bytes))
  return path
}

try {
  for (const extension of ['warc', 'warc.gz']) {
    const path = write(`small.${extension}`, 1e8)
    await compare({
      work: `links --format jsonl, 100 MB as .${extension}, whole process`,
      target: 2,
      per: { bytes: 1e8 },
      rounds: 3,
      basepoint: () => node(CLI, 'links', path, '--format', 'jsonl'),
      peers: { 'warcio + htmlparser2': () => node(script, path) },
    })
    measure(`100 MB as .${extension}`, 'links', path, '--format', 'jsonl')
    measure(`1 GB as .${extension}`, 'links', write(`large.${extension}`, 1e9), '--format', 'jsonl')
  }
} finally {
  rmSync(folder, { recursive: true })
}
