import assert from 'node:assert/strict'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { pae } from '../../src/manifest/envelope.js'
import type { Suite } from './suite.js'

export default {
  *'DSSE test vector'(data) {
    const vectors = readFileSync(join(data, 'dsse/protocol.md'), 'utf8').split('## Test Vectors')[1]
    const [body, type, expected] = [...vectors.matchAll(/```none\n(.*)\n```/g)].map((match) => match[1])
    yield ['PAE', () => assert.equal(pae(type, Buffer.from(body)).toString(), expected)]
  },
} satisfies Record<string, Suite>
