import { readdirSync, readFileSync, statSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { Parser } from 'htmlparser2'

function folderFrom(variable: string, holds: string): string {
  const folder = process.env[variable]
  if (folder !== undefined) return resolve(folder)
  console.error(`Set ${variable} to the folder that holds ${holds}; see docs/benchmarks.md.`)
  process.exit(2)
}

export const dataPath = (...path: string[]): string => join(folderFrom('DATA', 'the public test data'), ...path)
export const sitePath = (name: string): string => join(folderFrom('SITES', 'the unpacked sites'), name)

export const SITES = ['python', 'postgresql', 'apache', 'git']

/** The lines of one of the public URL lists. */
export function urlList(name: string): string[] {
  return new TextDecoder()
    .decode(readFileSync(dataPath('urls', name)))
    .split(/\r?\n/)
    .filter(Boolean)
}

export function pages(site: string): { url: string; bytes: Buffer }[] {
  const root = sitePath(site)
  return readdirSync(root, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.html') && statSync(join(root, path), { throwIfNoEntry: false })?.isFile())
    .sort()
    .map((path) => ({ url: `https://example.com/${site}/${encodeURI(path)}`, bytes: readFileSync(join(root, path)) }))
}

/** Every `step`th page of each site with its references in document order, found by a parser that is not ours. */
export function referencesByPage(step = 8): { base: string; references: string[] }[] {
  return SITES.flatMap(pages)
    .filter((_, index) => index % step === 0)
    .map(({ url, bytes }) => {
      const found: string[] = []
      new Parser({ onattribute: (name, value) => /^(href|src)$/.test(name) && found.push(value) }).end(String(bytes))
      // A copy through JSON, so that no contender gets slices of a large string.
      return JSON.parse(JSON.stringify({ base: url, references: found }))
    })
}
