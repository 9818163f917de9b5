import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { MAX_HEADER_BYTES, MAX_MEMBER_BYTES } from '../../src/archives/limits.js'
import { readMhtml } from '../../src/archives/mhtml.js'
import { siteCases } from '../support/folder.js'
import { readArchive } from './mhtml-reading.js'

const entity = (fields, body) => `${fields.map((field) => `${field}\r\n`).join('')}\r\n${body}`
const page = (fields = [], body = '<a href="x">') => entity(['Content-Type: text/html', ...fields], body)
const multipart = (boundary, parts, fields = []) =>
  entity(
    [`Content-Type: multipart/related; boundary="${boundary}"`, ...fields],
    `${parts.map((part) => `--${boundary}\r\n${part}\r\n`).join('')}--${boundary}--\r\n`,
  )
const base64 = (text) => Buffer.from(text).toString('base64').replace(/.{76}/g, '$&\r\n')
const quoted = (bytes) => [...bytes].map((byte) => `=${byte.toString(16).toUpperCase().padStart(2, '0')}`).join('=\r\n')

const sample = siteCases('links').find((entry) => entry.kind === 'mhtml')
const saved = sample.files['saved.mhtml']

describe('bases', () => {
  test.each([
    ['as written', saved],
    ['with LF', saved.replaceAll('\r\n', '\n')],
    ['after a BOM and a blank line', `\uFEFF\r\n${saved}`],
    ['with no last line break', saved.trimEnd()],
    ['from a mailbox', `From kim Mon Jan  1 00:00:00 2024\r\n${saved}`],
  ])('the site case, %s', async (_, text) => {
    for (const size of [1, 7, 65_536]) {
      const { links, faults } = await readArchive(text, size)
      expect(faults).toEqual([])
      expect(links).toMatchObject(sample.expected.map(({ reference, target }) => ({ reference, target })))
    }
  })

  test.each([
    [['Content-Location: http://a/very/\r\n\tlong/p'], 'http://a/very/long/p', 'http://a/very/long/x'],
    [
      ['Content-Location: =?utf-8?Q?http://a/caf=C3?=\r\n =?utf-8?Q?=A9/p?='],
      'http://a/caf%C3%A9/p',
      'http://a/caf%C3%A9/x',
    ],
    [['content-location: file:///C:/My Pages/p'], 'file:///C:/My%20Pages/p', 'file:///C:/My%20Pages/x'],
    [['Content-Location: (a note) "http://a/q/p" (another)'], 'http://a/q/p', 'http://a/q/x'],
    [['Content-Location: sub/p'], 'http://outer/d/sub/p', 'http://outer/d/sub/x'],
    [['Content-Base: http://old/b/', 'Content-Location: sub/p'], 'http://old/b/sub/p', 'http://old/b/x'],
    [['Content-Location: cid:css-1@mhtml.blink'], 'cid:css-1@mhtml.blink', 'http://outer/d/x'],
    [['Content-ID: <foo4%foo1@bar.net>'], 'cid:foo4%25foo1@bar.net', 'http://outer/d/x'],
  ])('%j', async (fields, address, target) => {
    const { members, targets } = await readArchive(
      multipart('b', [page(fields)], ['Content-Location: http://outer/d/']),
    )
    expect(members).toMatchObject([{ part: address, addresses: [address] }])
    expect(targets).toEqual([target])
  })

  test('thismessage:/ is the last resort', async () => {
    const { links } = await readArchive(page())
    expect(links).toMatchObject([{ part: '1', target: 'thismessage:/x', baseSource: 'default' }])
  })

  test('a style sheet lifted out of a page keeps the base of that page', async () => {
    const html = page(['Content-Location: http://a/p'], '<base href="/b/"><link href="cid:css-1@mhtml.blink">')
    const css = entity(['Content-Type: text/css', 'Content-Location: cid:css-1@mhtml.blink'], 'a{top:url(i)}')
    expect((await readArchive(multipart('b', [html, css]))).targets.at(-1)).toBe('http://a/b/i')
  })

  test('nested multiparts and attached messages', async () => {
    const inner = multipart('c', [page()], ['Content-Location: inner/'])
    const attached = ['Content-Type: message/rfc822', 'Content-Disposition: attachment']
    const parts = [
      inner,
      entity(attached, inner),
      entity([...attached, 'Content-Transfer-Encoding: base64'], base64(inner)),
      page(),
    ]
    const { links, faults } = await readArchive(multipart('b', parts, ['Content-Location: http://a/']))
    expect(faults).toEqual([])
    expect(links.map(({ part, target }) => `${part} ${target}`)).toEqual([
      '1.1 http://a/inner/x',
      '2.1.1 http://a/inner/x',
      '3.1.1 http://a/inner/x',
      '4 http://a/x',
    ])
  })
})

describe('parts', () => {
  test('names are unique, and only documents have a body', async () => {
    const at = 'Content-Location: http://a/p'
    const parts = [page([at]), entity(['Content-Type: image/png', at, 'Content-ID: <i@a>'], 'PNG')]
    expect((await readArchive(multipart('b', parts))).members).toMatchObject([
      { part: 'http://a/p', body: { format: 'html' } },
      { part: 'http://a/p (2)', addresses: ['http://a/p', 'cid:i@a'], body: undefined },
    ])
  })

  test('the charset parameter decodes the part', async () => {
    const fields = ['Content-Type: text/html; charset=koi8-r', 'Content-Transfer-Encoding: Quoted-Printable']
    expect((await readArchive(entity(fields, '<a href=3D"=C4=C1">'))).links).toMatchObject([{ reference: 'да' }])
  })

  test('an attached message may have no body', async () => {
    const bounce = multipart('b', [entity(['Content-Type: message/rfc822'], 'Subject: lost\r\n'), page()])
    expect(await readArchive(bounce)).toMatchObject({ faults: [], links: [{ part: '2' }] })
  })

  test('there may be thousands', async () => {
    const { links, faults } = await readArchive(multipart('b', Array(3000).fill(page())))
    expect([links.length, faults]).toEqual([3000, []])
  })

  test('any bytes come back, in any transfer encoding and chunk size', async () => {
    const encoders = { base64, 'quoted-printable': quoted, binary: (bytes) => Buffer.from(bytes).toString('latin1') }
    const bytes = fc.array(fc.constantFrom(0, 10, 13, 32, 45, 61, 65, 255)).map((list) => Buffer.from(list))
    const parts = fc.array(fc.tuple(fc.constantFrom(...Object.keys(encoders)), bytes), { minLength: 1, maxLength: 4 })
    await fc.assert(
      fc.asyncProperty(parts, fc.integer({ min: 1, max: 300 }), async (list, size) => {
        const written = list.map(([name, body]) => page([`Content-Transfer-Encoding: ${name}`], encoders[name](body)))
        const { members, faults } = await readArchive(Buffer.from(multipart('b', written), 'latin1'), size)
        expect(faults).toEqual([])
        // At the edge of a chunk, mailsplit can leave the line break before a delimiter in the body.
        expect(members).toHaveLength(list.length)
        for (const [index, [, body]] of list.entries()) {
          expect([body, Buffer.concat([body, Buffer.from('\r\n')])]).toContainEqual(members[index].body.content)
        }
      }),
    )
  })
})

describe('faults', () => {
  test('an archive cut anywhere is an error, and whole parts are kept', async () => {
    for (let end = 0; end < saved.trimEnd().length; end++) {
      const { faults, links } = await readArchive(saved.slice(0, end), 50)
      expect(faults.at(-1), `cut at ${end}`).toMatchObject({ severity: 'error' })
      if (end < saved.indexOf('p{background')) continue
      expect(faults[0]).toMatchObject({ code: 'truncated', message: expect.stringContaining(`byte ${end}:`) })
      expect(links.length).toBeGreaterThanOrEqual(3)
    }
  })

  test.each([
    ['', 'empty'],
    ['<!doctype html>\n\n<a href="x">', 'header fields'],
    [Buffer.from(`\uFEFF${saved}`, 'utf16le'), 'UTF-16'],
    [saved.replaceAll('\r\n', '\r'), 'bare CR'],
    [saved.replace('boundary=', 'b='), 'no boundary parameter'],
    [saved.replace('"cut"', '"other"'), 'no part starts'],
    [page(['Content-Transfer-Encoding: x-uuencode']), 'x-uuencode'],
  ])('malformed input %# names the cause', async (input, cause) => {
    expect((await readArchive(input)).faults).toMatchObject([
      { code: 'malformed', message: expect.stringContaining(cause) },
    ])
  })

  test('an offset in an attached message is counted from the start of the file', async () => {
    const bad = page(['Content-Transfer-Encoding: rot13'])
    const text = multipart('b', [page(), entity(['Content-Type: message/rfc822'], multipart('c', [page(), bad]))])
    for (const size of [3, 65_536]) {
      expect((await readArchive(text, size)).faults[0].message).toContain(`byte ${text.indexOf(bad)}:`)
    }
  })

  test.each([
    ['multiparts', (inner, level) => multipart(`b${level}`, [inner])],
    ['messages', (inner) => entity(['Content-Type: message/rfc822'], inner)],
  ])('%s nest 100 deep and no more', async (_, wrap) => {
    const nested = (depth) => (depth === 0 ? page() : wrap(nested(depth - 1), depth))
    expect(await readArchive(nested(100))).toMatchObject({ faults: [], targets: ['thismessage:/x'] })
    expect((await readArchive(nested(101))).faults).toMatchObject([{ code: 'too-deep' }])
  })

  test('a part past the limit is refused and the next is read', async () => {
    const { faults, links } = await readArchive(multipart('b', [page([], 'a'.repeat(MAX_MEMBER_BYTES + 1)), page()]))
    expect(faults).toMatchObject([{ code: 'too-large', part: '1' }])
    expect(links).toMatchObject([{ part: '2' }])
  })

  test('a heading past the limit ends the reading', async () => {
    const text = multipart('b', [page(), page([`X: ${'a'.repeat(MAX_HEADER_BYTES)}`])])
    expect(await readArchive(text, text.length)).toMatchObject({
      faults: [{ code: 'too-large' }],
      links: [{ part: '1' }],
    })
  })

  test('an error of the stream itself is thrown', async () => {
    async function* failing() {
      yield Buffer.from(page())
      throw new Error('disk')
    }
    await expect(readMhtml(failing()).next()).rejects.toThrow('disk')
  })
})
