import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { readArchive } from '../archives/mhtml-reading.js'
import type { Suite } from './suite.js'

const FAULTS = {
  'missing_boundary.mhtml': 'malformed',
  'missing_boundary_header.mhtml': 'malformed',
  'missing_headers.mhtml': 'truncated',
  'unexpected_eof.mhtml': 'truncated',
}

const files: Suite = function* (data) {
  for (const path of readdirSync(join(data, 'mhtml'), { recursive: true, encoding: 'utf8' }).sort()) {
    if (!/\.mht(?:ml)?$|mhtml\.txt$/.test(path)) continue
    yield [
      path,
      async () => {
        const bytes = readFileSync(join(data, 'mhtml', path))
        const { members, faults, links } = await readArchive(bytes)
        const code = FAULTS[basename(path)]
        assert.deepEqual(
          faults.map((fault) => fault.code),
          code ? [code] : [],
        )
        if (code === 'truncated') assert.match(faults[0].message, new RegExp(`byte ${bytes.length}\\b`))
        if (code === 'malformed') return
        const types = bytes.toString('latin1').match(/^Content-Type: (?!multipart)/gim)
        assert.equal(new Set(members.map((member) => member.part)).size, types.length)
        if (code === undefined) assert.ok(links.length > 0)
        assert.deepEqual(
          links.filter((link) => /^(?:cid|about):/.test(link.base)),
          [],
        )
      },
    ]
  }
}

export default { 'MHTML files': files }
