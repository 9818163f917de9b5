import { spawnSync } from 'node:child_process'
import fs from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { buildSync } from 'esbuild'
import fc from 'fast-check'
import { afterAll, describe, expect, test } from 'vitest'
import { withLock } from '../../src/site/change/lock.js'
import { recover } from '../../src/site/change/recover.js'
import { recoveryDue, STATE_FOLDER } from '../../src/site/change/state.js'
import { SiteError } from '../../src/site/failure.js'
import { intercepting } from './change/intercept.js'
import { AFTER, BEFORE, CHANGES, edit, moves, run } from './change/scenario.js'

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'basepoint-change-')))
afterAll(() => fs.rmSync(scratch, { recursive: true }))

function make(tree, root = fs.mkdtempSync(join(scratch, 'site-'))) {
  for (const [name, content] of Object.entries<string>(tree)) {
    const path = join(root, name)
    fs.mkdirSync(name.endsWith('/') ? path : dirname(path), { recursive: true })
    if (content.startsWith('-> ')) fs.symlinkSync(content.slice(3), path)
    else if (!name.endsWith('/')) fs.writeFileSync(path, content)
  }
  return root
}

function read(root, folder = '', tree = {}) {
  for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
    const name = folder + entry.name
    if (entry.isDirectory()) read(root, `${name}/`, Object.assign(tree, { [`${name}/`]: '' }))
    else if (entry.isSymbolicLink()) tree[name] = `-> ${fs.readlinkSync(join(root, name))}`
    else tree[name] = fs.readFileSync(join(root, name), 'utf8')
  }
  return tree
}

/** Runs `work` with the chosen file operations failing, and gives its error, if any. */
function failing(fails, work) {
  let count = 0
  const before = (name, args) => {
    if (fails(count++, name, args))
      throw Object.assign(new Error('ENOSPC: no space left on device, write'), { code: 'ENOSPC' })
  }
  return intercepting(before, work).then(
    () => undefined,
    (error) => error,
  )
}

/** A tree as a run leaves it that stops just before it writes `marker`. */
async function interrupted(marker) {
  const root = make(BEFORE)
  let stopped = false
  await failing(
    (_, name, [path]) => (stopped ||= name === 'writeFileSync' && String(path).endsWith(marker)),
    () => run(root, CHANGES),
  )
  return root
}

const quickly = (work) => intercepting(() => {}, work)

describe('applyChanges', () => {
  test('makes every kind of change at once, and leaves nothing behind', async () => {
    const root = make(BEFORE)
    await run(root, CHANGES)
    expect(read(root)).toEqual(AFTER)
    expect(await recover(root)).toBe('nothing')
  })

  test('keeps the mode and owner of a read-only file', async () => {
    const root = make({ a: 'A' })
    if (process.getuid?.() === 0) fs.chownSync(join(root, 'a'), 1234, 2345)
    fs.chmodSync(join(root, 'a'), 0o450)
    const { mode, uid, gid } = fs.statSync(join(root, 'a'))
    await run(root, { moves: moves('a>b'), edits: [edit('a', 'A')] })
    expect(fs.statSync(join(root, 'b'))).toMatchObject({ mode, uid, gid, size: 2 })
  })

  test.each([
    [{ moves: moves('a>b') }, /^b: this already exists.*nothing was changed$/],
    [{ moves: moves('a>dangling') }, /^dangling: this already exists/],
    [{ moves: moves('d>full', 'a>full/empty/a') }, /^full: this already exists/],
    [{ moves: moves('a>n/c', 'b>n/c') }, /^n\/c: this already exists/],
    [{ moves: moves('a>b/c') }, /^b\/c: not a directory/],
    [{ moves: moves('a>c', 'missing>e') }, /^missing: no such file/],
    [{ moves: moves('a>link/a') }, /link is a symbolic link/],
    [{ moves: moves('link>m', 'a>m/n/a') }, /m is a symbolic link/],
    [{ moves: moves('a>../a') }, /inside the root/],
    [{ moves: moves(`a>${STATE_FOLDER}/a`) }, /inside the root/],
    [{ edits: [edit('b')] }, /^b: this already exists/],
    [{ edits: [edit('a', 'A'), edit('b', 'other')] }, /^b: this has changed/],
    [{ edits: [edit('link/f', 'F')] }, /link is a symbolic link/],
    [{ edits: [edit('alias', 'A')] }, /^alias: this is a symbolic link/],
    [{ symlinks: [{ path: 'link', from: 'other', to: 'a' }] }, /^link: this has changed/],
  ])('refuses case %#, changing nothing', async (changes, message) => {
    const root = make({ a: 'A', b: 'B', 'd/f': 'F', 'full/empty/': '', link: '-> d', alias: '-> a', dangling: '-> no' })
    const before = read(root)
    await expect(run(root, changes)).rejects.toThrow(message)
    expect(read(root)).toEqual(before)
  })

  test.each([
    ['h', /^h: this has changed/],
    ['new', /^new: this already exists/],
  ])('keeps %s, written while it runs', async (name, message) => {
    const root = make(BEFORE)
    const meddle = (operation, [path]) =>
      operation === 'renameSync' && path.endsWith('.tmp') && make({ [name]: 'mine' }, root)
    await expect(intercepting(meddle, () => run(root, CHANGES))).rejects.toThrow(message)
    expect(read(root)).toEqual({ ...BEFORE, [name]: 'mine' })
  })

  test.each([
    ['once', (count, at) => count === at],
    ['from then on', (count, at) => count >= at],
  ])('ends before or after when each file operation fails %s', async (mode, fails) => {
    let total = 0
    const counted = make(BEFORE)
    await intercepting(
      () => total++,
      () => run(counted, CHANGES),
    )
    expect(total).toBeGreaterThan(100)
    for (let at = 0; at < total; at++) {
      const root = make(BEFORE)
      const error = await failing(
        (count) => fails(count, at),
        () => run(root, CHANGES),
      )
      if (error) expect(error).toBeInstanceOf(SiteError)
      if (recoveryDue(root)) expect(error.code).toBe('recovery-due')
      const made = !error || error.message.includes('the change was made')
      if (mode === 'once' && !made) expect(read(root), `operation ${at}`).toEqual(BEFORE)
      const outcome = await quickly(() => recover(root))
      expect(read(root), `operation ${at}`).toEqual(made || outcome === 'completed' ? AFTER : BEFORE)
    }
  })
})

describe('recover', () => {
  test('ends before or after when 100 runs, and some recoveries, are killed', async () => {
    const outfile = join(scratch, 'child.cjs')
    buildSync({ entryPoints: [join(import.meta.dirname, 'change/child.ts')], bundle: true, platform: 'node', outfile })
    const child = (...args) => spawnSync(process.execPath, [outfile, ...args.map(String)], { encoding: 'utf8' })
    const total = Number(child('apply', make(BEFORE), -1).stdout)
    const moments = fc.sample(fc.noBias(fc.tuple(fc.nat(total - 1), fc.nat(150))), 100)
    const outcomes = new Set()
    for (const [index, [first, second]] of moments.entries()) {
      const root = make(BEFORE)
      expect(child('apply', root, first).signal).toBe('SIGKILL')
      const done = fs.existsSync(join(root, STATE_FOLDER, 'done')) || (read(root).new === '+' && !recoveryDue(root))
      if (index % 4 === 0) expect(child('recover', root, second).stderr).toBe('')
      outcomes.add(await quickly(() => recover(root)))
      expect(read(root), `killed at ${first} and ${second}`).toEqual(done ? AFTER : BEFORE)
    }
    expect(outcomes).toEqual(new Set(['nothing', 'rolled-back', 'completed']))
  })

  test('can be stopped at each file operation and started again', async () => {
    for (let at = 0, stopped = true; stopped; at++) {
      const root = await interrupted('done')
      stopped =
        (await failing(
          (count) => count >= at,
          () => recover(root),
        )) !== undefined
      await quickly(() => recover(root))
      expect(read(root), `operation ${at}`).toEqual(BEFORE)
    }
  })

  test.each([
    ['done', 'h', /^h: this was changed/],
    ['placing', 'a', /^a: something new/],
  ])('before %s, refuses to destroy %s written since', async (marker, name, message) => {
    const root = make({ [name]: 'mine' }, await interrupted(marker))
    await expect(recover(root)).rejects.toThrow(message)
    expect(recoveryDue(join(root, 'any/page.html'))).toBe(root)
    await expect(run(root, {})).rejects.toThrow(/basepoint recover/)
    fs.renameSync(join(root, name), join(root, 'kept'))
    expect(await recover(root)).toBe('rolled-back')
    expect(read(root)).toEqual({ ...BEFORE, kept: 'mine' })
  })

  test('keeps files put into a moved or a created folder', async () => {
    const root = make({ 'x/1': 'mine', 'x/y/2': 'mine' }, await interrupted('done'))
    await recover(root)
    expect(read(root)).toEqual({ ...BEFORE, 'x/': '', 'x/1': 'mine', 'd/2': 'mine' })
  })

  test('reads a version 1 journal', async () => {
    const root = make({
      [`${STATE_FOLDER}/journal.json`]: `{"version":1,"folders":["n"],"entries":[{"from":"b","to":"n/b"},
        {"from":"a","to":"a","digest":"ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}]}`,
      [`${STATE_FOLDER}/placing`]: '',
      [`${STATE_FOLDER}/1.old`]: 'A',
      a: 'abc',
      'n/b': 'B',
    })
    expect(await recover(root)).toBe('rolled-back')
    expect(read(root)).toEqual({ a: 'A', b: 'B' })
  })

  const from = (path) => JSON.stringify({ version: 1, entries: [{ from: path, to: 'a' }], folders: [] })
  test.each([
    ['{"version":2}', /version 2.*newer/],
    ['{"version":1,', /not the JSON expected/],
    ['{"version":1,"entries":[null],"folders":[]}', /malformed/],
    ['{"version":1,"entries":[],"folders":["../empty"]}', /out of the site/],
    [from('../out'), /out of the site/],
    [from('/out'), /out of the site/],
    [from('.GIT/config'), /out of the site/],
    [from('up/out'), /up is a symbolic link/],
    [undefined, /may be the only copy/],
  ])('refuses the journal %s', async (journal, message) => {
    const state = `site/${STATE_FOLDER}`
    const outer = make({
      'empty/': '',
      'site/up': '-> ..',
      [`${state}/0.old`]: 'A',
      ...(journal && { [`${state}/journal.json`]: journal }),
    })
    const before = read(outer)
    await expect(recover(join(outer, 'site'))).rejects.toThrow(message)
    expect(read(outer)).toEqual(before)
  })
})

describe('withLock', () => {
  test.each([
    ['a', 'a'],
    ['a', 'a/b/c'],
    ['a/b/c', 'a'],
    ['a', 'link'],
  ])('a run on %s excludes one on %s', async (first, second) => {
    const root = make({ 'a/b/c/': '', 'other/': '', link: '-> a' })
    const before = read(root)
    await withLock(join(root, first), async () => {
      await expect(run(join(root, second), {})).rejects.toThrow(/another basepoint run/)
      await expect(run(join(root, second), {})).rejects.toThrow(/another basepoint run/)
      await run(join(root, 'other'), {})
    })
    expect(read(root)).toEqual(before)
  })

  test('recovery is not due while the owner lives', async () => {
    const root = make({})
    await withLock(root, async () => {
      make({ [`${STATE_FOLDER}/journal.json`]: '{}' }, root)
      expect(recoveryDue(root)).toBeUndefined()
      await expect(recover(root)).rejects.toThrow(/another basepoint run/)
    })
    expect(recoveryDue(root)).toBe(root)
  })

  test("another machine's lock holds until it goes untouched", async () => {
    const lock = `${STATE_FOLDER}/lock.1.1.elsewhere.x`
    const root = make({ [lock]: '' })
    await expect(run(root, {})).rejects.toThrow(/process 1/)
    fs.utimesSync(join(root, lock), 0, 0)
    await run(root, {})
    expect(read(root)).toEqual({})
  })

  test('refuses a state folder that is a symbolic link', async () => {
    const root = make({ 'd/0.new': 'mine', [STATE_FOLDER]: '-> d' })
    await expect(run(root, {})).rejects.toThrow(/needed for a folder/)
    expect(read(join(root, 'd'))).toEqual({ '0.new': 'mine' })
  })
})
