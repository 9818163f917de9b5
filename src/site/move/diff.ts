import { createHash } from 'node:crypto'
import { lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs'
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding.js'
import { applySplices, type Splice } from '../../documents/splice.js'
import { maskPassword } from '../../uri/password.js'
import { type Changes, type FileEdit, type SymlinkEdit, sha256 } from '../change/changes.js'
import { causeOf, SiteError } from '../failure.js'
import { PathMap } from './path-map.js'

// A patch is made of bytes, so paths and lines are held here as strings of one character a byte.

export interface DiffOptions {
  /** For people rather than `git apply`: UTF-16 is decoded, controls are escaped and passwords masked. */
  readonly terminal?: boolean | undefined
}

/** Whole lines that take the place of those from `start` up to `end`. */
interface Block {
  readonly start: number
  readonly end: number
  readonly added: readonly string[]
}

const CONTEXT = 3

const view = (bytes: Uint8Array): string => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString('latin1')
const encoded = (text: string): string => view(Buffer.from(text))
const bytesOf = (text: string): Buffer => Buffer.from(text, 'latin1')
const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? []

/**
 * The changes as a patch for `git apply`, a file at a time. A patch cannot hold an empty folder.
 *
 * @example for (const chunk of unifiedDiff('site', changes)) process.stdout.write(chunk)
 */
export function* unifiedDiff(root: string, changes: Changes, options: DiffOptions = {}): Generator<Uint8Array> {
  const map = new PathMap(changes.moves.map(({ from, to }) => ({ from: encoded(from), to: encoded(to) })))
  const existing = changes.edits.filter(({ digest }) => digest !== undefined)
  const edits = new Map(existing.map((edit) => [encoded(edit.path), edit]))
  const symlinks = new Map(changes.symlinks.map((edit) => [encoded(edit.path), edit]))
  const paths = new Set([...edits.keys(), ...symlinks.keys()])
  for (const { from } of map.moves) {
    for (const { path, holds } of filesAt(root, from)) {
      paths.add(path)
      if (holds !== undefined && !symlinks.has(path)) symlinks.set(path, { path, from: holds, to: holds })
    }
  }
  const output = (patch: string): Uint8Array => (options.terminal ? forPeople(patch) : bytesOf(patch))

  for (const path of [...paths].sort()) {
    const [symlink, edit] = [symlinks.get(path), edits.get(path)]
    const body = symlink ? symlinkHunks(symlink) : edit ? editHunks(root, edit, options) : ''
    const destination = map.get(path)
    if (body !== '' || destination !== path) yield output(filePatch(path, destination, body, symlink))
  }
  for (const { path, digest, splices } of changes.edits) {
    if (digest === undefined) yield output(filePatch(undefined, encoded(path), hunks(new Uint8Array(), splices)))
  }
}

function reading<T>(root: string, path: string, read: (file: Buffer) => T): T {
  try {
    return read(bytesOf(`${encoded(root)}/${path}`))
  } catch (error) {
    throw new SiteError('unreadable', `${bytesOf(path)}: ${causeOf(error)}`)
  }
}

/** The files at or under `path`, with what each symbolic link holds. */
function* filesAt(root: string, path: string): Generator<{ path: string; holds?: string }> {
  const stats = reading(root, path, (file) => lstatSync(file))
  if (stats.isSymbolicLink()) yield { path, holds: reading(root, path, (file) => readlinkSync(file)) }
  else if (!stats.isDirectory()) yield { path }
  else {
    for (const name of reading(root, path, (file) => readdirSync(file, 'latin1'))) {
      yield* filesAt(root, `${path}/${name}`)
    }
  }
}

/** The extended headers are those of git-diff(1), "Generating patch text". */
function filePatch(from: string | undefined, to: string, body: string, symlink?: SymlinkEdit): string {
  const [before, after] = [quoted(`a/${from ?? to}`), quoted(`b/${to}`)]
  // A tab shows where a name with spaces ends.
  const label = (name: string): string => (name.includes(' ') ? `${name}\t` : name)
  let patch = `diff --git ${before} ${after}\n`
  if (from === undefined) patch += 'new file mode 100644\n'
  else if (from !== to) patch += `rename from ${quoted(from)}\nrename to ${quoted(to)}\n`
  if (symlink) patch += `index ${blobId(symlink.from)}..${blobId(symlink.to)} 120000\n`
  if (body === '') return patch
  return `${patch}--- ${from === undefined ? '/dev/null' : label(before)}\n+++ ${label(after)}\n${body}`
}

function quoted(path: string): string {
  const escaped = path
    .replace(/["\\]/g, '\\$&')
    .replace(/[^ -~\x80-\xff]/g, (control) => `\\${control.charCodeAt(0).toString(8).padStart(3, '0')}`)
  return escaped === path ? path : `"${escaped}"`
}

function blobId(content: string): string {
  const blob = `blob ${Buffer.byteLength(content)}\0${content}`
  return createHash('sha1').update(blob).digest('hex').slice(0, 7)
}

function symlinkHunks({ from, to }: SymlinkEdit): string {
  return hunks(Buffer.from(from), [{ start: 0, end: Buffer.byteLength(from), bytes: Buffer.from(to) }])
}

function editHunks(root: string, { path, digest, splices }: FileEdit, { terminal }: DiffOptions): string {
  const input = reading(root, encoded(path), (file) => readFileSync(file))
  if (sha256(input) !== digest) throw new SiteError('changed', `${path}: it has changed since it was read`)
  const encoding = getBOMEncoding(input)
  if (!terminal || !encoding?.startsWith('utf-16')) return hunks(input, splices)
  const decoder = new TextDecoder(encoding, { ignoreBOM: true })
  const utf8 = (bytes: Uint8Array): Buffer => Buffer.from(decoder.decode(bytes))
  let [read, written] = [0, 0]
  const advance = (offset: number): number => {
    written += utf8(input.subarray(read, offset)).length
    read = offset
    return written
  }
  return hunks(
    utf8(input),
    splices.map(({ start, end, bytes }) => ({ start: advance(start), end: advance(end), bytes: utf8(bytes) })),
  )
}

/** The splices say which lines differ, so nothing is searched for. */
function blocksOf(input: Uint8Array, lines: readonly string[], splices: readonly Splice[]): Block[] {
  const runs: { first: number; last: number; from: number; to: number; splices: Splice[] }[] = []
  let [line, lineStart] = [0, 0]
  const lineEnd = (): number => lineStart + (lines[line]?.length ?? 0)
  const seek = (offset: number): void => {
    for (; lineEnd() <= offset && lines[line]?.endsWith('\n'); line++) lineStart = lineEnd()
  }
  for (const { start, end, bytes } of splices) {
    seek(start)
    let run = runs.at(-1)
    if (run === undefined || line > run.last + 1) {
      run = { first: line, last: line, from: lineStart, to: lineStart, splices: [] }
      runs.push(run)
    }
    seek(end)
    run.last = line
    run.to = lineEnd()
    run.splices.push({ start: start - run.from, end: end - run.from, bytes })
  }
  return runs.flatMap((run) => {
    const added = linesOf(view(applySplices(input.subarray(run.from, run.to), run.splices)))
    let [start, end, same] = [run.first, Math.min(run.last + 1, lines.length), 0]
    for (; start < end && lines[start] === added[same]; start++) same++
    for (; start < end && same < added.length && lines[end - 1] === added.at(-1); end--) added.pop()
    return start === end && same === added.length ? [] : [{ start, end, added: added.slice(same) }]
  })
}

function hunks(input: Uint8Array, splices: readonly Splice[]): string {
  const lines = linesOf(view(input))
  const blocks = blocksOf(input, lines, splices)
  const marked = (sign: string, some: readonly string[]): string =>
    some.map((line) => sign + line + (line.endsWith('\n') ? '' : '\n\\ No newline at end of file\n')).join('')
  const range = (start: number, length: number): string => `${length === 0 ? start : start + 1},${length}`
  let [patch, body] = ['', '']
  let [first, shown, growth, earlierGrowth] = [0, 0, 0, 0]
  for (const [index, { start, end, added }] of blocks.entries()) {
    if (body === '') first = shown = Math.max(0, start - CONTEXT)
    body += marked(' ', lines.slice(shown, start)) + marked('-', lines.slice(start, end)) + marked('+', added)
    shown = end
    growth += added.length - (end - start)
    if ((blocks[index + 1]?.start ?? Number.POSITIVE_INFINITY) - end <= 2 * CONTEXT) continue
    const after = lines.slice(end, end + CONTEXT)
    const length = end + after.length - first
    patch += `@@ -${range(first, length)} +${range(first + earlierGrowth, length + growth)} @@\n`
    patch += body + marked(' ', after)
    earlierGrowth += growth
    growth = 0
    body = ''
  }
  return patch
}

const UNSEEN = /(?![\t\n])[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu
const URL_START = /(?=https?:|ftp:|wss?:)|(?<![/\\]|https?:|ftp:|wss?:)(?=[/\\]{2})/i

function forPeople(patch: string): Uint8Array {
  const text = bytesOf(patch)
    .toString()
    .replace(/\r(?=\n)|\ufeff/g, '')
    .replace(/[^\s"<>]+/g, (word) => (word.includes('@') ? maskPasswords(word) : word))
    .replace(UNSEEN, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, '0')}`)
  return Buffer.from(text)
}

/** One URL may follow another with no space between, as in `[https://a](https://b)`. */
function maskPasswords(word: string): string {
  return word
    .split(URL_START)
    .map((piece) => maskPassword(piece))
    .join('')
}
