import assert from 'node:assert/strict'
import { createReadStream, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { gunzipSync } from 'node:zlib'
import { WARCParser } from 'warcio'
import type { Member } from '../../src/archives/member.js'
import { readWarc } from '../../src/archives/warc.js'
import type { Suite } from './suite.js'

/** The files that are damaged on purpose, with their faults. Both still hold the whole page. */
const DAMAGED: Record<string, string> = {
  'example-bad-length.warc': 'the record at byte 1197 does not end where its Content-Length, 974, says',
  'example-trunc.warc': 'the record at byte 1197 does not end where its Content-Length, 973, says',
}

async function check(path: string, fault: string | undefined): Promise<void> {
  const members: Member[] = []
  const faults: string[] = []
  for await (const entry of readWarc(createReadStream(path))) {
    if ('severity' in entry) faults.push(entry.message)
    else if (entry.body?.format !== 'headers') members.push(entry)
  }
  assert.deepEqual(faults, fault ? [fault] : [])
  if (fault) return assert.match(Buffer.from(members[0]?.body?.content ?? []).toString(), /<\/html>\s*$/)

  // warcio is given the file unpacked, since it expects one gzip member a record.
  const stored = readFileSync(path)
  for await (const record of new WARCParser(Readable.from([path.includes('.gz') ? gunzipSync(stored) : stored]))) {
    if (!['response', 'resource', 'revisit'].includes(record.warcType ?? '')) continue
    const member = members.shift()
    assert.equal(member?.part.replace(/ \(record \d+\)$/, ''), record.warcTargetURI?.replace(/^<|>$/g, ''))
    const type = record.httpHeaders?.headers.get('content-type') ?? record.warcContentType
    if (record.warcType === 'revisit' || !type?.startsWith('text/html')) continue
    assert.deepEqual(Buffer.from(member?.body?.content ?? []), Buffer.from(await record.readFully(true)))
  }
  assert.deepEqual(members, [])
}

const suite: Suite = function* (data) {
  const folder = join(data, 'warc')
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }).sort()) {
    if (/\.warc(\.gz(\.bad)?)?$/.test(name))
      yield [name, () => check(join(folder, name), DAMAGED[name.replace(/.*[\\/]/, '')])]
  }
}

export default { 'WARC files, against warcio': suite }
