// Bundles the playground into dist/playground.html and prints its path. With --open, also shows it in a browser.
import { spawn } from 'node:child_process'
import { createHash } from 'node:crypto'
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { build } from 'esbuild'

const here = import.meta.dirname
const output = join(here, '../dist/playground.html')

async function bundle(entry: string): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [join(here, entry)], bundle: true, minify: true, write: false })
  return outputFiles.map(({ text }) => text).join('')
}

const hash = (text: string): string => `'sha256-${createHash('sha256').update(text).digest('base64')}'`

// After a `<!--`, a `<script` would keep the element from ending (HTML §4.12.1.3). esbuild escapes only the end tag.
const script = (await bundle('main.ts')).replace(/<(?=script)/gi, '\\x3C')
const style = await bundle('style.css')
const policy = `default-src 'none'; script-src ${hash(script)}; style-src ${hash(style)}; base-uri 'none'; form-action 'none'`
const page = readFileSync(join(here, 'page.html'), 'utf8')
  .replace(
    '<!-- head -->',
    () => `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`,
  )
  .replace('<!-- script -->', () => `<script>${script}</script>`)

mkdirSync(dirname(output), { recursive: true })
writeFileSync(output, page)
console.log(output)

if (process.argv.includes('--open')) {
  const opener = process.platform === 'darwin' ? 'open' : process.platform === 'win32' ? 'explorer' : 'xdg-open'
  spawn(opener, [output], { detached: true, stdio: 'ignore' })
    .on('error', () => console.error(`${opener} could not be started; open that file in a browser`))
    .unref()
}
