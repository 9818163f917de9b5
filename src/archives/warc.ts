import { MAX_HEADER_BYTES, MAX_MEMBER_BYTES } from './limits.js'
import type { ArchiveFault, ArchiveReader, Member } from './member.js'
import { type Flaw, TOO_LARGE } from './warc/codings.js'
import { Cursor } from './warc/cursor.js'
import { readBlock, readHeader, skipBlock, toNextRecord } from './warc/framing.js'
import { GzipRun, isPacked } from './warc/gzip.js'
import { field, type Head } from './warc/head.js'
import { describe, headMember, resourceMember, targetOf } from './warc/record.js'

type Entry = Member | ArchiveFault

/** A document of which the writer says that the record holds only the beginning (WARC 1.1 §5.15, §5.20). */
function declaredPartial(header: Head): Flaw | undefined {
  if (header.fields.has('warc-segment-number')) {
    return { code: 'unsupported', cause: 'is split into segments, of which only the first is read' }
  }
  const reason = field(header, 'warc-truncated')
  return reason === undefined ? undefined : { code: 'truncated', cause: `was cut short by the crawler (${reason})` }
}

/** Reads the record at the cursor. `place` says where that is, and `number` counts records from 1. */
async function readRecord(input: Cursor, place: string, number: number): Promise<Entry[]> {
  const { header, length, flaw } = await readHeader(input)
  const target = header && targetOf(header)
  const name = (suffix: string): string => `${target ?? ''} (record ${number}${suffix})`.trimStart()
  const part = name('')
  const report = (found: Flaw | undefined, severity: ArchiveFault['severity'] = 'error'): ArchiveFault[] =>
    found ? [{ severity, code: found.code, message: `the record at ${place} ${found.cause}`, part }] : []
  if (header === undefined || length === undefined) return report(flaw)

  // A small block is read whatever it holds, so that a wrong length costs no other record.
  const isSmall = length <= MAX_HEADER_BYTES || (await input.peek(MAX_HEADER_BYTES)).length < MAX_HEADER_BYTES
  const small = isSmall ? await readBlock(input, length) : undefined
  const opening = small?.bytes ?? (await input.peek(MAX_HEADER_BYTES))
  const capture = describe(header, opening)
  const head = capture && headMember(capture, opening, name(', headers'))
  const tooLarge = capture?.format && length > MAX_MEMBER_BYTES ? TOO_LARGE : undefined
  const block = small ?? (await (capture?.format && !tooLarge ? readBlock : skipBlock)(input, length))
  if (capture === undefined) return report(block.flaw)

  const [resource, bodyFlaw] = resourceMember(capture, block.bytes, part)
  const partial = capture.format && declaredPartial(header)
  const explained = partial !== undefined && bodyFlaw?.code === 'truncated'
  const error = block.flaw ?? tooLarge ?? capture.flaw ?? (explained ? undefined : bodyFlaw)
  const faults = error ? report(error) : report(partial, partial?.code === 'truncated' ? 'warning' : 'error')
  return head ? [head, resource, ...faults] : [resource, ...faults]
}

/**
 * Reads a WARC file (ISO 28500), plain or gzip. After damage it goes on from the next record.
 *
 * @example for await (const entry of readWarc(createReadStream('crawl.warc.gz'))) console.log(entry.part)
 */
export const readWarc: ArchiveReader = async function* (stream) {
  const chunks = stream[Symbol.asyncIterator]()
  try {
    const file = new Cursor(chunks)
    const packed = await isPacked(file)
    let number = 0
    do {
      const run = packed ? new GzipRun(file) : undefined
      const input = run ? new Cursor(run.unpack()) : file
      if ((await input.peek(3)).toString() === '\uFEFF') input.advance(3)
      while (await toNextRecord(input)) {
        yield* await readRecord(input, run?.locate(input.position) ?? `byte ${input.position}`, ++number)
      }
      if (run?.damage) {
        yield { severity: 'error', code: run.damage.truncated ? 'truncated' : 'malformed', message: run.damage.message }
      } else if (number === 0) {
        yield { severity: 'error', code: 'truncated', message: 'there is no record at byte 0: the archive is empty' }
      }
    } while ((await file.peek(1)).length > 0)
  } finally {
    await chunks.return?.()
  }
}
