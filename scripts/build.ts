import { readdirSync, rmSync } from 'node:fs'
import { build } from 'esbuild'

/** `src/x/index.ts` becomes `dist/x.js`. Workers lie beside the rest, so that any chunk finds them by name. */
function outputName(source: string): string | undefined {
  if (source === 'index.ts') return 'index'
  return /^(\w+)\/index\.ts$/.exec(source)?.[1] ?? /([\w-]+-worker)\.ts$/.exec(source)?.[1]
}

const entryPoints = readdirSync('src', { recursive: true, encoding: 'utf8' }).flatMap((source) => {
  const out = outputName(source.replaceAll('\\', '/'))
  return out === undefined ? [] : [{ in: `src/${source}`, out }]
})

rmSync('dist', { recursive: true, force: true })
// Bundled, because Node spends about a millisecond on each module it loads.
await build({
  entryPoints,
  outdir: 'dist',
  bundle: true,
  splitting: true,
  format: 'esm',
  platform: 'node',
  target: 'node20.19',
  packages: 'external',
  logLevel: 'warning',
})
