import { createHash } from 'node:crypto'
import { Readable } from 'node:stream'
import { brotliCompressSync, deflateRawSync, deflateSync, gzipSync } from 'node:zlib'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { WARCParser } from 'warcio'
import { MAX_HEADER_BYTES, MAX_MEMBER_BYTES } from '../../src/archives/limits.js'
import type { ArchiveFault, Member } from '../../src/archives/member.js'
import { readWarc } from '../../src/archives/warc.js'
import { record, response } from '../support/warc-records.js'

function slices(bytes: Buffer, size: number) {
  return Array.from({ length: Math.ceil(bytes.length / size) }, (_, i) => bytes.subarray(i * size, (i + 1) * size))
}

async function read(pieces: Buffer[], size = 65536) {
  const members: Member[] = []
  const faults: ArchiveFault[] = []
  for await (const entry of readWarc(Readable.from(slices(Buffer.concat(pieces), size)))) {
    if ('severity' in entry) faults.push(entry)
    else members.push(entry)
  }
  const texts = members.map(({ body }) => body && Buffer.from(body.content).toString())
  return { members, faults, texts, codes: faults.map(({ code }) => code) }
}

const chunked = (body: Buffer, size = 7) =>
  Buffer.concat([
    ...slices(body, size).flatMap((s) => [Buffer.from(`${s.length.toString(16)};x=y\r\n`), s, Buffer.from('\r\n')]),
    Buffer.from('0\r\n\r\n'),
  ])
/** Text that does not pack well. */
const noise = (bytes: number) => createHash('shake128', { outputLength: bytes / 2 }).digest('hex')
const gzip = (bytes: Buffer) => gzipSync(bytes)

const A = 'http://example.com/a'
const PAGE = '<a href="b.html">b</a>'
const page = Buffer.from(PAGE)
const first = response(A, PAGE)
const last = response('http://example.com/z', 'last')
const LAYOUTS: Record<string, (records: Buffer[]) => Buffer[]> = {
  plain: (records) => records,
  'gzip by record': (records) => records.map(gzip),
  'gzip as a whole': (records) => [gzip(Buffer.concat(records))],
  'gzip across records': (records) => slices(Buffer.concat(records), 70_001).map(gzip),
}

describe.each(Object.entries(LAYOUTS))('%s', (_, lay) => {
  test('yields each capture with its address, charset and redirect', async () => {
    const { members, faults } = await read(
      lay([
        record('request', A, 'GET /a HTTP/1.1\r\n\r\n'),
        response(`<${A}>`, PAGE, '', 200, 'Text/HTML; charset="koi8-r"'),
        response(A, 'PNG', '', 200, 'image/png'),
        response(A, '', 'location: /b\r\n', 301),
        response(A, PAGE, '', 404),
        record('revisit', A, 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n'),
        record('resource', 'file:///a', 'a{}', 'Content-Type: text/css\r\n'),
      ]),
      5,
    )
    expect(faults).toEqual([])
    expect(members).toMatchObject([
      { part: `${A} (record 2)`, addresses: [A], body: { format: 'html', encoding: 'koi8-r', url: A } },
      { addresses: [A], body: undefined },
      { part: `${A} (record 4, headers)`, addresses: [], body: { format: 'headers', url: A } },
      { addresses: [A], redirect: '/b' },
      { addresses: [], body: { format: 'html' } },
      { addresses: [A], body: undefined },
      { addresses: ['file:///a'], body: { format: 'css' } },
    ])
    expect(members[0]?.body?.content.buffer.byteLength).toBe(PAGE.length)
  })

  test('reads and skips records larger than its buffers', async () => {
    const text = noise(5_000_000)
    const { texts, faults } = await read(lay([response(A, text), response(A, text, '', 200, 'video/mp4'), last]))
    expect(faults).toEqual([])
    expect([texts[0] === text, ...texts.slice(1)]).toEqual([true, undefined, 'last'])
  })

  test('reports a cut at any byte, unless only line ends are lost', async () => {
    const whole = Buffer.concat(lay([first]))
    for (let length = 0; length < whole.length - (whole.equals(first) ? 4 : 0); length++) {
      expect((await read([whole.subarray(0, length)])).faults[0]?.message).toMatch(/byte 0\b/)
    }
  })

  test('never throws, whatever bytes are changed', async () => {
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(fc.nat(), fc.nat(255))), async (changes) => {
        const bytes = Buffer.concat(lay([first, response(A, chunked(page), 'Transfer-Encoding: chunked\r\n'), last]))
        for (const [index, byte] of changes) bytes[index % bytes.length] = byte
        const { members, faults } = await read([bytes])
        expect(members.length + faults.length).toBeGreaterThan(0)
        expect(new Set(members.map(({ part }) => part)).size).toBe(members.length)
      }),
    )
  })
})

describe('against warcio', () => {
  const capture = fc.record({ body: fc.string({ minLength: 1 }), packed: fc.boolean(), inChunks: fc.boolean() })
  const archives = fc.array(capture, { minLength: 1 }).map((all) =>
    all.map(({ body, packed, inChunks }, index) => {
      const content = packed ? gzipSync(body) : Buffer.from(body)
      const fields = (packed ? 'Content-Encoding: gzip\r\n' : '') + (inChunks ? 'Transfer-Encoding: chunked\r\n' : '')
      return response(`${A}${index}`, inChunks ? chunked(content) : content, fields)
    }),
  )

  async function inWarcio(records: Buffer[]) {
    const captures = []
    for await (const theirs of new WARCParser(Readable.from(records))) {
      captures.push([theirs.warcTargetURI, await theirs.contentText()])
    }
    return captures
  }

  async function inReader(pieces: Buffer[], size: number) {
    const { members, texts, faults } = await read(pieces, size)
    return { captures: members.map(({ addresses }, index) => [addresses[0], texts[index]]), faults }
  }

  // warcio passes over damage in silence, so it is given the sound file and says what ought to survive.
  test('a sound file is read alike, and damage costs no other record unreported', async () => {
    const damage = fc.record({ which: fc.nat(), at: fc.nat(), flip: fc.integer({ min: 1, max: 255 }) })
    const layouts = fc.constantFrom(...Object.values(LAYOUTS))
    await fc.assert(
      fc.asyncProperty(
        archives,
        layouts,
        fc.integer({ min: 9, max: 999 }),
        damage,
        async (records, lay, size, harm) => {
          const expected = await inWarcio(records)
          expect(await inReader(lay(records), size)).toEqual({ captures: expected, faults: [] })

          const isPlain = lay === LAYOUTS.plain
          const pieces = isPlain ? records : records.map(gzip)
          const index = harm.which % pieces.length
          const piece = Buffer.from(pieces[index])
          const at = harm.at % piece.length

          const cut = await inReader([...pieces.slice(0, index), piece.subarray(0, at + 1)], size)
          expect(cut.captures.slice(0, index)).toEqual(expected.slice(0, index))
          if (cut.faults.length === 0) expect(cut.captures).toEqual(expected.slice(0, index + 1))

          piece[at] ^= harm.flip
          const changed = await inReader(pieces.with(index, piece), size)
          if (!isPlain && changed.faults.length === 0) expect(changed.captures).toEqual(expected)
          expect(changed.captures).toEqual(expect.arrayContaining(expected.toSpliced(index, 1)))
        },
      ),
    )
  })
})

describe('bodies', () => {
  test.each([
    ['Content-Encoding: deflate', deflateSync(page)],
    ['Content-Encoding: deflate', deflateRawSync(page)],
    ['Content-Encoding: br', brotliCompressSync(page)],
    ['Content-Encoding: gzip, BR\r\nTransfer-Encoding: chunked', chunked(brotliCompressSync(gzip(page)))],
    ['Content-Encoding: gzip\r\nTransfer-Encoding: chunked', gzip(page)],
    ['X-Crawler-Content-Encoding: gzip', gzip(page)],
    ...['gzip', 'deflate', 'br', 'zstd', 'UTF-8'].map((name) => [`Content-Encoding: ${name}`, page] as const),
    ['Transfer-Encoding: chunked', page],
  ])('%j (%#)', async (fields, body) => {
    expect(await read([response(A, body, `${fields}\r\n`)])).toMatchObject({ texts: [PAGE], faults: [] })
  })

  test.each([
    ['Content-Encoding: gzip', gzip, 'truncated'],
    ['Content-Encoding: br', brotliCompressSync, 'truncated'],
    ['Transfer-Encoding: chunked', chunked, 'truncated'],
  ])('keeps the beginning of a body that is cut short: %s', async (fields, encode, code) => {
    const body = encode(Buffer.from(PAGE + noise(4000))).subarray(0, 1000)
    const { texts, codes } = await read([response(A, body, `${fields}\r\n`)])
    expect([texts[0]?.slice(0, PAGE.length), codes]).toEqual([PAGE, [code]])
  })

  test('keeps a gzip body whose checksum is wrong', async () => {
    const body = gzip(page)
    body.fill(1, body.length - 8)
    expect(await read([response(A, body, 'Content-Encoding: gzip\r\n')])).toMatchObject({
      texts: [PAGE],
      codes: ['malformed'],
    })
  })

  test('reports a coding that it cannot undo', async () => {
    const { codes } = await read([response(A, Buffer.from('28b52ffd0000', 'hex'), 'Content-Encoding: zstd\r\n')])
    expect(codes).toEqual(['unsupported'])
  })

  test('passes interim responses, and takes bare line feeds', async () => {
    const block = `HTTP/1.1 100 Continue\n\nHTTP/1.1 200 OK\nContent-Type:\n text/html\n\n${PAGE}`
    expect(await read([record('response', A, block)])).toMatchObject({ texts: [PAGE], faults: [] })
  })

  test('warns of a document that the crawler cut short', async () => {
    const fields = 'Content-Type: text/html\r\nWARC-Truncated: length\r\n'
    expect((await read([record('resource', A, PAGE, fields)])).faults).toMatchObject([{ severity: 'warning' }])
  })
})

describe('damage', () => {
  const withLength = (length: string) => Buffer.from(String(first).replace(/Length: \d+/, `Length: ${length}`))

  test.each([
    ['a length that is too small', withLength('50'), PAGE],
    ['a length that is too great', withLength('120'), PAGE],
    ['a length past the end', withLength('99999'), PAGE],
    ['a length past every limit', withLength('99999999999'), PAGE],
    ['a length that is no number', withLength('x'), undefined],
    ['a block cut short', first.subarray(0, -9), PAGE.slice(0, -5)],
    ['a header cut short', first.subarray(0, 50), undefined],
    ['junk', Buffer.from('junk'), undefined],
  ])('gives the offset of %s, and goes on', async (_, damaged, kept) => {
    const { texts, faults } = await read([first, damaged, last])
    expect(texts).toEqual(kept ? [PAGE, kept, 'last'] : [PAGE, 'last'])
    expect(faults).toMatchObject([{ severity: 'error', message: expect.stringContaining(`byte ${first.length} `) }])
  })

  test.each([
    ['cut short', gzip(response(A, noise(4000))).subarray(0, 900)],
    ['with a wrong checksum', Buffer.concat([gzip(first).subarray(0, -8), Buffer.alloc(8)])],
    ['that is junk', Buffer.from('junk')],
  ])('goes on after a gzip member %s', async (_, damaged) => {
    const { texts, faults } = await read([gzip(first), damaged, gzip(last)])
    expect([texts[0], texts.at(-1)]).toEqual([PAGE, 'last'])
    expect(faults.at(-1)?.message).toContain(`byte ${gzip(first).length} `)
  })

  test('goes on after a first gzip member that has lost its magic number', async () => {
    const { texts, faults } = await read([gzip(first).fill(0, 0, 1), gzip(last)])
    expect([texts, faults.length]).toEqual([['last'], 1])
  })

  test('goes on after a gzip member whose header runs into the next', async () => {
    const withExtraField = Buffer.from([0x1f, 0x8b, 8, 4, 0, 0, 0, 0, 0, 3, 20, 0])
    expect((await read([withExtraField, gzip(last)])).texts).toEqual(['last'])
  })

  test('goes on after a gzip member whose data runs into the next', async () => {
    const stored = gzipSync(first, { level: 0 })
    const { texts } = await read([stored.subarray(0, -20), gzip(last)])
    expect(texts.at(-1)).toBe('last')
  })

  test('refuses what is past a limit, and goes on', async () => {
    const huge = Buffer.alloc(MAX_MEMBER_BYTES + 1, ' ')
    const long = `X: ${'x'.repeat(MAX_HEADER_BYTES)}\r\n`
    const { texts, codes } = await read([
      response(A, huge),
      response(A, gzipSync(huge, { level: 1 }), 'Content-Encoding: gzip\r\n'),
      response(A, PAGE, long),
      record('resource', A, PAGE, long),
      last,
    ])
    expect([texts.filter(Boolean), codes]).toEqual([['last'], Array(4).fill('too-large')])
  })
})
