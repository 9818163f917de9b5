// usage: warc-write.ts PATH BYTES. Writes the sites' pages, over and over, until they come to BYTES before packing.
import { appendFileSync } from 'node:fs'
import { gzipSync } from 'node:zlib'
import { response } from '../test/support/warc-records.js'
import { pages, SITES } from './inputs.js'

const [path, size] = process.argv.slice(2)
const records = SITES.flatMap(pages).map(({ url, bytes }) => response(url, bytes))
const stored = path.endsWith('.gz') ? records.map((record) => gzipSync(record)) : records
for (let index = 0, bytes = 0; bytes < Number(size); index = (index + 1) % records.length) {
  appendFileSync(path, stored[index])
  bytes += records[index].length
}
