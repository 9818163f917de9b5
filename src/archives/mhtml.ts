import type { MimeNode } from '@zone-eu/mailsplit'
import { extractLinks } from '../documents/extract.js'
import { formatOfMediaType } from '../documents/formats.js'
import { MAX_HEADER_BYTES, MAX_MEMBER_BYTES } from './limits.js'
import type { ArchiveFault, ArchiveReader, Member, MemberBody } from './member.js'
import { isWhole, placementOf, THIS_MESSAGE, whyNotMessage } from './mime-heading.js'
import { MimeStream } from './mime-stream.js'

/** How many multiparts and attached messages may enclose a part. */
const MAX_MIME_DEPTH = 100

const ATTACHED_MESSAGE = /^message\/(?:rfc822|global)$/
/** RFC 2045 §6.1, and the common misspellings of those that change nothing. */
const TRANSFER_ENCODING = /^(?:[78]-?bits?|binary|base64|quoted-printable)?$/

/** What a part takes from those around it. */
interface Enclosure {
  readonly encapsulating: readonly string[]
  /** The MIME part number, such as [2, 1]. */
  readonly number: readonly number[]
}

interface Multipart extends Enclosure {
  readonly node: MimeNode
  readonly offset: number
  parts: number
  closed: boolean
}

/** What all the messages in one file share. */
interface Archive {
  readonly names: Set<string>
  /** By `cid:` URL, the base of the page that a style sheet or frame was lifted out of. */
  readonly hosts: Map<string, string>
}

/** Turns an offset in a message into one in the file. */
type Locate = (offset: number) => number

function faultAt(offset: number, code: string, cause: string, part?: string): ArchiveFault {
  return { severity: 'error', code, message: `at byte ${offset}: ${cause}`, part }
}

function uniqueName({ names }: Archive, name: string | undefined, { number }: Enclosure): string {
  const numbered = number.join('.') || '1'
  let part = name ?? numbered
  while (names.has(part)) part += ` (${numbered})`
  names.add(part)
  return part
}

/** Undefined if it is past the limit. */
async function collect(body: AsyncIterable<Buffer>): Promise<Buffer | undefined> {
  const chunks: Buffer[] = []
  let size = 0
  for await (const chunk of body) {
    size += chunk.length
    if (size > MAX_MEMBER_BYTES) return undefined
    chunks.push(chunk)
  }
  return Buffer.concat(chunks)
}

/** Chromium saves a `<style>` or a `srcdoc` frame as a later part with no URL. Its base is still its page's. */
function noteLiftedParts(content: Buffer, body: MemberBody, part: string, { hosts }: Archive): void {
  if (!content.includes('@mhtml.blink')) return
  for (const { reference, base } of extractLinks(content, { ...body, document: part }).links) {
    if (reference.endsWith('@mhtml.blink') && !hosts.has(reference)) hosts.set(reference, base)
  }
}

async function* readPart(
  mime: MimeStream,
  node: MimeNode,
  outer: Enclosure,
  offset: number,
  archive: Archive,
): AsyncGenerator<Member | ArchiveFault> {
  const { name, addresses, encapsulating: declared } = placementOf(node, outer.encapsulating)
  const part = uniqueName(archive, name, outer)
  const format = formatOfMediaType(node.contentType || '')
  let body: MemberBody | undefined
  if (format !== undefined && !TRANSFER_ENCODING.test(node.encoding || '')) {
    yield faultAt(offset, 'malformed', `the transfer encoding "${node.encoding}" is not known (RFC 2045 §6.4)`, part)
  } else if (format !== undefined) {
    const content = await collect(mime.body(node))
    if (content === undefined) {
      const limit = `${MAX_MEMBER_BYTES / 2 ** 20} MiB, the limit for one document in an archive`
      yield faultAt(offset, 'too-large', `the part is larger than ${limit}`, part)
    } else {
      const hosts = declared === outer.encapsulating ? addresses.flatMap((url) => archive.hosts.get(url) ?? []) : []
      const encapsulating = [...hosts, ...declared]
      body = { format, content, encoding: node.charset || undefined, encapsulating, defaultBase: THIS_MESSAGE }
      noteLiftedParts(content, body, part, archive)
    }
  }
  yield { part, addresses, body }
}

/** The multiparts, of those that enclose a part, whose closing delimiter is among some lines (RFC 2046 §5.1.1). */
function closedBy(lines: Buffer, innermost: MimeNode): MimeNode[] {
  const written = new Set(
    lines
      .toString('latin1')
      .split('\n')
      .map((line) => line.trim()),
  )
  const closed: MimeNode[] = []
  for (let node: MimeNode | false = innermost; node; node = node.parentNode) {
    if (node._boundary && written.has(`--${node._boundary}--`)) closed.push(node)
  }
  return closed
}

/** What is wrong with a message that has been read to its end. */
function* faultsAtEnd(mime: MimeStream, multiparts: Iterable<Multipart>, end: number): Generator<ArchiveFault> {
  if (mime.overflowed) {
    const limit = `${MAX_HEADER_BYTES / 2 ** 20} MiB, the limit; the rest was not read`
    return yield faultAt(end, 'too-large', `the header fields take more than ${limit}`)
  }
  for (const { node, offset, number, parts, closed } of multiparts) {
    if (parts === 0) {
      const cause = node._boundary ? 'no part starts with its boundary' : 'it has no boundary parameter'
      yield faultAt(offset, 'malformed', `${node.contentType} cannot be split: ${cause} (RFC 2046 §5.1.1)`)
    } else if (!closed && node.root) {
      // An inner multipart is ended by the delimiters of the outer one too (§5.1.2).
      const last = [...number, parts].join('.')
      yield faultAt(end, 'truncated', `the message ends in part ${last}, with no closing boundary`)
    }
  }
}

async function* readMessage(
  mime: MimeStream,
  enclosure: Enclosure,
  locate: Locate,
  archive: Archive,
): AsyncGenerator<Member | ArchiveFault> {
  const multiparts = new Map<MimeNode | false, Multipart>()
  for (let node = await mime.next(); node !== undefined; node = await mime.next()) {
    if (node.type === 'data') {
      for (const closed of closedBy(node.value, node.node)) {
        const multipart = multiparts.get(closed)
        if (multipart) multipart.closed = true
      }
    }
    if (node.type !== 'node') continue
    const offset = locate(mime.offset - node.getHeaders().length)
    const reason = node.root ? whyNotMessage(node) : undefined
    if (reason !== undefined) return yield faultAt(offset, 'malformed', `not a MIME message: ${reason}`)
    // An attached message may be header fields alone, as in a bounce.
    if (node.root && enclosure.number.length === 0 && !isWhole(node)) {
      return yield faultAt(mime.offset, 'truncated', 'the file ends inside its header fields')
    }

    const parent = multiparts.get(node.parentNode)
    const outer = parent ? { ...parent, number: [...parent.number, ++parent.parts] } : enclosure
    if (outer.number.length > MAX_MIME_DEPTH) {
      const cause = `parts are nested more than ${MAX_MIME_DEPTH} deep, the limit; the rest of the message was not read`
      return yield faultAt(offset, 'too-deep', cause)
    }
    if (node.multipart) {
      const { encapsulating } = placementOf(node, outer.encapsulating)
      multiparts.set(node, { node, offset, encapsulating, number: outer.number, parts: 0, closed: false })
    } else if (ATTACHED_MESSAGE.test(node.contentType || '')) {
      const { encapsulating } = placementOf(node, outer.encapsulating)
      const start = mime.offset
      // Inside an encoded message, the nearest place in the file is where it is attached.
      const encoded = node.encoding === 'base64' || node.encoding === 'quoted-printable'
      const inFile: Locate = (inner) => (encoded ? offset : locate(start + inner))
      const attached = new MimeStream(mime.body(node))
      yield* readMessage(attached, { encapsulating, number: [...outer.number, 1] }, inFile, archive)
    } else yield* readPart(mime, node, outer, offset, archive)
  }
  yield* faultsAtEnd(mime, multiparts.values(), locate(mime.offset))
}

/**
 * Reads the parts of an MHTML file or an email, each with the bases that RFC 2557 §5 gives it.
 *
 * @example for await (const item of readMhtml(createReadStream('page.mhtml'))) console.log(item.part)
 */
export const readMhtml: ArchiveReader = async function* (stream) {
  const mime = new MimeStream(stream)
  const archive: Archive = { names: new Set(), hosts: new Map() }
  try {
    yield* readMessage(mime, { encapsulating: [], number: [] }, (offset) => offset, archive)
  } finally {
    await mime.close()
  }
}
