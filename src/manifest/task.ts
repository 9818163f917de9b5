import type { Dialect } from '../documents/dialects.js'
import type { Problem } from '../documents/link.js'
import { sha256 } from '../site/change/changes.js'
import { Chunks } from '../site/chunks.js'
import { extractJob, scanJob } from '../site/job.js'
import { linksAsJsonLines, toJson } from '../site/json-lines.js'
import type { Task } from '../site/pool.js'
import { withoutPasswords } from '../uri/password.js'
import type { ManifestRecord, Totals } from './records.js'
import { Replay } from './redact.js'

/** A stretch of a manifest. */
export interface Sealed extends Totals {
  readonly chunks: Uint8Array[]
  readonly problems: Problem[]
}

export const lineOf = (record: ManifestRecord): string => `${toJson(record)}\n`

/** Only the code is kept: the message may change between releases, and may name a local path. */
function unreadLines(problems: readonly Problem[]): string[] {
  return problems
    .filter(({ severity }) => severity === 'error')
    .map(({ document, part, code }) => lineOf({ document, part: part && withoutPasswords(part), unread: code }))
}

export const sealTask: Task<Dialect, Sealed> = {
  worker: 'seal-worker',
  async prepare(dialect) {
    const replay = new Replay(dialect)
    return (batch) => {
      const chunks = new Chunks()
      const problems: Problem[] = []
      let documents = 0
      let links = 0
      for (const job of batch) {
        const read = scanJob(job)
        if (read.content !== undefined && job.part === undefined) {
          chunks.add([lineOf({ document: job.document, sha256: sha256(read.content) })])
          documents++
        }
        const found = extractJob(job, read)
        for (const link of found.links) {
          // It may quote a character of a password.
          if (link.target === null) delete link.problem
          replay.redact(link)
        }
        chunks.add(linksAsJsonLines(found.links))
        chunks.add(unreadLines(found.problems))
        problems.push(...found.problems)
        links += found.links.length
      }
      return { chunks: chunks.finish(), problems, documents, links }
    }
  },
}
