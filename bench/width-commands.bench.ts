import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { compare } from './compare.js'
import { pages, referencesByPage, urlList } from './inputs.js'
import { CLI, measure, node, nodeReading, peer } from './process.js'

const BASE = 'https://example.com/docs/guide/page.html'
const CHECKER = join(import.meta.dirname, '../node_modules/check-html-links/src/cli.js')
const scratch = mkdtempSync(join(tmpdir(), 'basepoint-bench-'))
const [lines, links] = [peer('lines'), peer('links')]

function write(name: string, content: string | Uint8Array): string {
  const path = join(scratch, name)
  mkdirSync(dirname(path), { recursive: true })
  writeFileSync(path, content)
  return path
}

/** Only lines that both sides accept. */
function millionOf(name: string, values: string[]): string {
  const plain = values.filter((value) => /^[\w:/?#=&.,+~-]*(?:%20[\w/.-]*)*$/.test(value) && URL.canParse(value, BASE))
  return write(name, `${Array.from({ length: 1e6 }, (_, index) => plain[index % plain.length]).join('\n')}\n`)
}

async function strings(): Promise<void> {
  const urls = millionOf('urls', urlList('kasztp.txt'))
  const references = millionOf(
    'references',
    referencesByPage(16).flatMap((page) => page.references),
  )
  for (const [command, input, ...options] of [
    ['parse', urls, '--json'],
    ['resolve', references, '--base', BASE],
    ['resolve', references, '--base', BASE, '--dialect', 'whatwg'],
    ['relativize', urls, '--base', BASE],
    ['normalize', urls],
    ['encode', urls],
    ['decode', urls],
  ]) {
    await compare({
      work: `${command}${options.includes('whatwg') ? ' --dialect whatwg' : ''}, a million lines`,
      rounds: 2,
      basepoint: () => nodeReading(input, CLI, command, ...options),
      peers: { script: () => nodeReading(input, lines, command, BASE) },
    })
  }
}

async function site(name: string, checked: boolean): Promise<void> {
  const root = join(scratch, name)
  await compare({
    work: `links, ${name}`,
    rounds: 2,
    basepoint: () => node(CLI, 'links', root, '--format', 'jsonl'),
    peers: { 'htmlparser2 script': () => node(links, root) },
  })
  if (checked) {
    await compare({
      work: `check, ${name}`,
      rounds: 2,
      basepoint: () => node(CLI, 'check', root),
      peers: { 'check-html-links': () => node(CHECKER, '--root-dir', root) },
    })
  }
}

try {
  await strings()

  const tiny = (index: number, count: number): string => {
    const next = (index * 7 + 1) % count
    return `<!doctype html><title>${index}</title><h1 id="t">${index}</h1><a href="../${next % 100}/${next}.html#t">next</a>\n`
  }
  for (const [name, count] of [
    ['three pages', 3],
    ['50,000 tiny files', 50_000],
  ] as const) {
    for (let index = 0; index < count; index++) write(`${name}/${index % 100}/${index}.html`, tiny(index, count))
    await site(name, true)
  }
  const many = join(scratch, '50,000 tiny files')
  measure('seal, 50,000 tiny files', 'seal', many, '--out', join(scratch, 'manifest'))
  measure('mv, 50,000 tiny files', 'mv', join(many, '0'), join(many, 'a/b'), '--root', many)
  measure('rewrite, 50,000 tiny files', 'rewrite', many, '--style', 'root')

  const python = pages('python').map(({ bytes }) => bytes)
  const huge = dirname(write('one 200 MB page/page.html', Buffer.concat([python, python, python, python].flat())))
  await site('one 200 MB page', false)
  for (const format of ['jsonl', 'text', 'csv'])
    measure(`links --format ${format}, one 200 MB page`, 'links', huge, '--format', format)
  measure('check, one 200 MB page', 'check', huge)
} finally {
  rmSync(scratch, { recursive: true })
}
