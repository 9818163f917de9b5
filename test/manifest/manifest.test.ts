import { generateKeyPairSync } from 'node:crypto'
import { appendFileSync, cpSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import fc from 'fast-check'
import { describe, expect, test } from 'vitest'
import { signStatement } from '../../src/manifest/envelope.js'
import { diff, seal, verify } from '../../src/manifest/index.js'
import { sha256 } from '../../src/site/change/changes.js'
import { move, relocate } from '../../src/site/index.js'
import { basepoint, folderWith, jsonLines, PROJECT } from '../support/folder.js'

const { privateKey, publicKey } = generateKeyPairSync('ed25519')
const siteUrl = 'https://example.com/docs/'
const SITE = {
  'site/a.html': '<a href="b.md#x"><a href="d/"><a href="/docs/gone"><a href="https://example.org/">',
  'site/b.md': '# x\n[](a.html) [](../up) [](d/index.html)',
  'site/d/index.html': '<img src="../p.png">',
  'site/p.png': '',
}

async function sealed(files = SITE, options = {}) {
  const cwd = folderWith(files)
  const [root, out] = [join(cwd, 'site'), join(cwd, 'm.jsonl')]
  await seal(root, { out, key: privateKey, siteUrl, ...options })
  const again = async (more = {}) => {
    await seal(root, { out: `${out}.new`, siteUrl, ...options, ...more })
    return `${out}.new`
  }
  return { cwd, root, out, again, text: readFileSync(out, 'utf8') }
}

function resign(out, text) {
  writeFileSync(out, text)
  writeFileSync(`${out}.sig`, signStatement('m.jsonl', sha256(Buffer.from(text)), privateKey))
}

test('the same input gives the same bytes, with no local path', async () => {
  const [first, second] = [await sealed(), await sealed()]
  expect(first.text).toBe(second.text)
  expect(first.text).not.toContain(first.cwd)
  expect(jsonLines(first.text)).toContainEqual({ document: 'b.md', sha256: sha256(Buffer.from(SITE['site/b.md'])) })
})

test('a part of a site is sealed at the URL of that part', async () => {
  const { cwd, root, out, text } = await sealed()
  await seal(cwd, { out, root, siteUrl })
  expect(readFileSync(out, 'utf8')).toBe(text)
  await seal(join(root, 'd'), { out, root, siteUrl })
  expect(jsonLines(readFileSync(out, 'utf8'))[2]).toMatchObject({ document: 'index.html', target: `${siteUrl}p.png` })
})

test('no password is recorded, and the records still resolve', async () => {
  const references = [
    '//kim:secret@a/',
    'https:\\\\kim:se&#10;cret@a',
    'http://kim:secret/x@a/',
    'http://kim:secret@[',
    '?next=ftp://kim:secret@a/',
    '?next=ftp://kim@example.com:secret@a/',
    '?next=ftp%3A%2F%2Fkim%3Asecret%40a%2F',
    'sip:kim:secret@a',
    'x',
  ]
  const html = `<base href="http://kim:secret@a/">${references.map((reference) => `<a href="${reference}">`).join('')}`
  const { text, out, root } = await sealed(
    { 'site/a.html': html, 'site/b.html': '<a href=x>' },
    { siteUrl: 'http://kim:secret@a/' },
  )
  expect(text).not.toContain('cret')
  expect(await verify(out, { key: publicKey })).toMatchObject({ passed: true, links: 10 })
  expect(await verify(out, { key: publicKey, root })).toMatchObject({ passed: true })
})

test('any edited, removed, reordered or appended record fails', async () => {
  const { out, text, root } = await sealed()
  const lines = text.trimEnd().split('\n')
  const line = fc.nat(lines.length - 1)
  const tampered = fc.oneof(
    fc
      .tuple(fc.nat(text.length - 1), fc.constantFrom('x', '0', ' ', ''))
      .map(([at, mark]) => text.slice(0, at) + mark + text.slice(at + 1)),
    fc
      .oneof(
        line.map((at) => lines.toSpliced(at, 1)),
        fc.tuple(line, line).map(([a, b]) => lines.with(a, lines[b]).with(b, lines[a])),
        fc.tuple(line, fc.nat(lines.length)).map(([copy, at]) => lines.toSpliced(at, 0, lines[copy])),
      )
      .map((changed) => `${changed.join('\n')}\n`),
  )
  await fc.assert(
    fc.asyncProperty(tampered, fc.constantFrom(undefined, root), async (changed, root) => {
      writeFileSync(out, changed)
      expect((await verify(out, { key: publicKey, root })).passed).toBe(changed === text)
    }),
  )
})

test('a signed record that does not resolve fails', async () => {
  const { out, text, root } = await sealed()
  resign(out, text.replace('"target":"https://example.org/"', '"target":"https://example.net/"'))
  for (const options of [{}, { root }]) {
    expect((await verify(out, { key: publicKey, ...options })).failures).toEqual([
      expect.stringContaining('m.jsonl:6: this target does not follow'),
    ])
  }
})

test('only the key given is trusted, and a missing signature fails', async () => {
  const { out } = await sealed()
  const failures = async (key) => (await verify(out, { key })).failures.join()
  expect(await failures(generateKeyPairSync('ed25519').publicKey)).toContain('no valid signature')
  writeFileSync(`${out}.sig`, JSON.stringify({ ...JSON.parse(readFileSync(`${out}.sig`, 'utf8')), signatures: [] }))
  expect(await failures(publicKey)).toContain('no valid signature')
  rmSync(`${out}.sig`)
  expect(await failures(publicKey)).toContain('no signature')
})

describe('changes under the root', () => {
  const changes = async (out, root, options = {}) => (await verify(out, { key: publicKey, root, ...options })).changes

  test('adding only a <base> is reported as that', async () => {
    const { out, root } = await sealed()
    appendFileSync(join(root, 'a.html'), '<base href="v2/">')
    expect(await changes(out, root)).toEqual([
      { change: 'document-edited', document: 'a.html' },
      {
        change: 'base-changed',
        document: 'a.html',
        oldBase: `${siteUrl}a.html`,
        newBase: `${siteUrl}v2/`,
        redirected: 2,
      },
    ])
  })

  test('each other change is named', async () => {
    const { out, root } = await sealed()
    writeFileSync(join(root, 'a.html'), '<a href=new><a href="b.md#x"><a href="e/"><a href="/docs/gone">')
    rmSync(join(root, 'b.md'))
    writeFileSync(join(root, 'c.css'), '')
    expect(await changes(out, root)).toMatchObject([
      { change: 'document-edited' },
      { change: 'link-added', new: { reference: 'new' } },
      { change: 'reference-changed', old: { reference: 'd/' }, new: { reference: 'e/' } },
      { change: 'link-removed', old: { reference: 'https://example.org/' } },
      { change: 'document-removed', document: 'b.md' },
      { change: 'document-added', document: 'c.css' },
    ])
  })

  test('another site URL is another base', async () => {
    const { out, root } = await sealed()
    expect(await changes(out, root, { siteUrl: 'https://example.net/' })).toMatchObject(
      [3, 3, 1].map((redirected) => ({ change: 'base-changed', redirected })),
    )
  })
})

describe('a migration', () => {
  const map = [
    { from: 'b.md', to: 'n/b.md' },
    { from: 'd/index.html', to: 'd.html' },
    { from: 'p.png', to: 'img/' },
  ]

  test.each([siteUrl, undefined])('by mv preserves every link, at %s', async (siteUrl) => {
    const { out, root, again } = await sealed(SITE, { siteUrl })
    await move(root, map, { siteUrl })
    expect(await diff(out, await again(), { map })).toEqual({ changes: [], passed: true })
    expect((await diff(out, await again())).passed).toBe(false)
    expect((await diff(out, await again(), { map: map.slice(0, 2) })).passed).toBe(false)
  })

  test('that left links behind does not', async () => {
    const { out, root, again } = await sealed()
    cpSync(join(root, 'b.md'), join(root, 'n/b.md'))
    rmSync(join(root, 'b.md'))
    expect(await diff(out, await again(), { map: map.slice(0, 1) })).toMatchObject({
      passed: false,
      changes: [
        { change: 'target-changed', document: 'a.html' },
        { change: 'base-changed', document: 'n/b.md', redirected: 3 },
      ],
    })
  })

  test('by relocate does', async () => {
    const { out, root, again } = await sealed()
    await relocate(root, { siteUrl, to: 'https://example.net/' })
    expect(await diff(out, await again({ siteUrl: 'https://example.net/' }), { map: [] })).toEqual({
      changes: [],
      passed: true,
    })
  })
})

describe.each([siteUrl, undefined])('a verdict, at %s', (siteUrl) => {
  const a = (...references) => references.map((reference) => `<a href="${reference}">`).join('')
  const under = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`site/${path}`, text]))
  const mkdocs = { slugs: 'mkdocs' }
  const swap = { 'a.html': 'b.html', 'b.html': 'a.html' }
  const movesOf = (map) => Object.entries(map).map(([from, to]) => ({ from, to }))

  test.each([
    [
      'a swap of the links but not the files',
      { 'i.html': a('a.html'), 'a.html': 'A', 'b.html': 'B' },
      { 'i.html': a('b.html'), 'a.html': 'A', 'b.html': 'B' },
      swap,
    ],
    [
      'a new index file that hides the old',
      { 'i.html': a('d/'), 'd/index.htm': '' },
      { 'i.html': a('d/'), 'd/index.htm': '', 'd/index.html': '' },
      {},
      { indexFiles: ['index.html', 'index.htm'] },
    ],
    [
      'a host without clean URLs',
      { 'i.html': a('d'), 'd.html': '' },
      { 'i.html': a('d'), 'd.html': '' },
      {},
      { extensions: ['.html'] },
      {},
    ],
    [
      'a page that MkDocs now serves one folder up',
      { 'd/a.md': a('../b/'), 'd/b.md': '' },
      { 'd/index.md': a('../b/'), 'd/b.md': '' },
      { 'd/a.md': 'd/index.md' },
      mkdocs,
    ],
    [
      'the same with an image',
      { 'a.md': a('../p.png') },
      { 'index.md': a('../p.png') },
      { 'a.md': 'index.md' },
      mkdocs,
    ],
    [
      'a moved file that a link found by climbing past the root',
      { 'i.html': a('../a.html'), 'a.html': '' },
      { 'i.html': a('../a.html'), 'b.html': '' },
      { 'a.html': 'b.html' },
      { siteUrl: 'https://example.com/' },
    ],
    [
      'a link left behind that found its page from the file, not as MkDocs serves it',
      { 'e/a.md': a('../d/b/'), 'd/b.md': '' },
      { 'e/a.md': a('../d/b/'), 'n/b.md': '' },
      { d: 'n' },
      mkdocs,
    ],
    ['an image left behind under MkDocs', { 'a.md': a('p.png') }, { 'a.md': a('p.png') }, { 'p.png': 'q.png' }, mkdocs],
    ['a document that was not read', { 'a.warc': 'junk' }, { 'b.warc': 'junk' }, { 'a.warc': 'b.warc' }],
  ])('fails %s', async (_, old, current, map, options = {}, later = options) => {
    const before = await sealed(under(old), { siteUrl, ...options })
    const after = await sealed(under(current), { siteUrl, ...later })
    expect((await diff(before.out, after.out, { map: movesOf(map) })).passed).toBe(false)
  })

  test.each([
    ['a swap', { 'a.html': a('b.html'), 'b.html': a('a.html') }, swap],
    ['paths written with ./', { 'i.html': a('a.html'), 'a.html': '' }, { './a.html': './b.html' }],
    [
      'a README that leaves its folder',
      { 'i.md': '[](d/)', 'd/README.md': '', 'd/p.png': '' },
      { 'd/README.md': 'r.md' },
    ],
    ['an image as MkDocs serves it', { 'd/a.md': a('../p.png'), 'd/p.png': '' }, { 'd/a.md': 'e/f/a.md' }, mkdocs],
  ])('passes mv of %s', async (_, files, map, options = {}) => {
    const { root, out, again } = await sealed(under(files), { siteUrl, ...options })
    await move(root, movesOf(map), { siteUrl, ...options })
    expect(await diff(out, await again(), { map: movesOf(map) })).toEqual({ changes: [], passed: true })
  })
})

test('a signature replaces only a signature, and a manifest only a regular file', async () => {
  const { cwd, root, out } = await sealed()
  writeFileSync(`${out}.sig`, '-----BEGIN PGP SIGNATURE-----')
  await expect(seal(root, { out, key: privateKey })).rejects.toMatchObject({ code: 'would-overwrite' })
  expect(readFileSync(`${out}.sig`, 'utf8')).toContain('PGP')
  await expect(seal(root, { out: cwd })).rejects.toThrow('not a regular file')
})

test.each([
  ['"options":{}', '"options":{"indexFiles":3}', ':1: the header is malformed'],
  ['"options":{}', '"options":{"slugs":"hugo"}', ':1: the header is malformed'],
  ['"reference":"d/"', '"reference":1', ':4: this link is malformed'],
  ['"line":1,', '"part":7,', ':3: this record is malformed'],
  ['{"end"', '{"unread":"x"}\n{"end"', 'no known kind of record'],
  [/.*/s, ' '.repeat(300_000), ':1: this is not a basepoint manifest'],
])('a manifest with %s damaged is refused with its line (%#)', async (sound, damaged, message) => {
  const { out, text } = await sealed()
  writeFileSync(out, text.replace(sound, damaged))
  await expect(diff(out, out, { map: [] })).rejects.toThrow(message)
})

test('a manifest that cannot be read twice is refused as that', async () => {
  const { cwd, out } = await sealed()
  await expect(diff(cwd, out)).rejects.toThrow('not a regular file')
})

test('the version 1 sample verifies, and is what its site still gives', async () => {
  const sample = join(PROJECT, 'test/fixtures/manifest-v1')
  const options = { key: join(sample, 'key.pub') }
  const manifest = join(sample, 'manifest.jsonl')
  expect(await verify(manifest, options)).toMatchObject({ passed: true, documents: 3, links: 9 })
  expect(await verify(manifest, { ...options, root: join(sample, 'site') })).toMatchObject({ passed: true })
  expect(await diff(manifest, manifest, { map: [] })).toEqual({ changes: [], passed: true })
})

describe('the commands', () => {
  test('a later format version is refused clearly, and so is a manifest cut short', async () => {
    const { cwd, out, text } = await sealed()
    writeFileSync(join(cwd, 'k.pub'), publicKey.export({ type: 'spki', format: 'pem' }))
    writeFileSync(join(cwd, 'cut.jsonl'), text.slice(0, text.lastIndexOf('{"end"')))
    writeFileSync(join(cwd, 'windows.jsonl'), `\ufeff${text.replaceAll('\n', '\r\n')}`)
    expect(basepoint(['diff', out, 'windows.jsonl'], { cwd }).status).toBe(0)
    expect(basepoint(['diff', out, 'cut.jsonl'], { cwd })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('cut short'),
    })
    resign(out, text.replace('"version":1', '"version":2'))
    for (const args of [
      ['verify', out, '--key', 'k.pub'],
      ['diff', out, out],
    ]) {
      expect(basepoint(args, { cwd })).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/^error: .*format version 2.*upgrade.*\n$/),
      })
    }
  })

  test('keygen keeps the key private and never overwrites', () => {
    const cwd = folderWith({ 'taken.pub': 'mine' })
    expect(basepoint(['keygen', '--out', 'k'], { cwd }).status).toBe(0)
    expect(statSync(join(cwd, 'k')).mode & 0o777).toBe(0o600)
    const key = readFileSync(join(cwd, 'k'), 'utf8')
    // The last is a name that becomes too long with `.pub`.
    for (const out of ['k', 'taken', 'k'.repeat(253)])
      expect(basepoint(['keygen', '--out', out], { cwd }).status).toBe(2)
    expect(readFileSync(join(cwd, 'k'), 'utf8')).toBe(key)
    expect(readdirSync(cwd).sort()).toEqual(['k', 'k.pub', 'taken.pub'])
  })

  test('seal takes its key from the environment, says when it has none, and replaces only a manifest', () => {
    const cwd = folderWith(SITE)
    const run = (out, BASEPOINT_KEY?) => basepoint(['seal', 'site', '--out', out], { cwd, env: { BASEPOINT_KEY } })
    expect(run('site/m.xml')).toMatchObject({ status: 0, stderr: expect.stringContaining('unsigned') })
    expect(run('site/m.xml', '').status).toBe(2)
    expect(run('site/a.html').status).toBe(2)
    const pem = privateKey.export({ type: 'pkcs8', format: 'pem' })
    expect(run('site/m.xml', pem.replaceAll('\n', '\\n')).stderr).toBe('sealed 8 links in 3 documents; signed\n')
    writeFileSync(join(cwd, 'k.pub'), publicKey.export({ type: 'spki', format: 'pem' }))
    const check = () => basepoint(['verify', 'site/m.xml', '--key', 'k.pub', '--root', 'site'], { cwd })
    expect(check().status).toBe(0)
    appendFileSync(join(cwd, 'site/b.md'), '\n')
    expect(check()).toMatchObject({ status: 1, stdout: 'b.md: document edited\n' })
    expect(readdirSync(join(cwd, 'site')).filter((name) => name.endsWith('.tmp'))).toEqual([])
  })
})
