import { readdirSync, rmSync } from 'node:fs'
import { build, type Plugin } from 'esbuild'
import packageJson from '../package.json' with { type: 'json' }

/** `src/x/index.ts` becomes `dist/x.js`. Workers lie beside the rest, so that any chunk finds them by name. */
function outputName(source: string): string | undefined {
  if (source === 'index.ts') return 'index'
  return /^(\w+)\/index\.ts$/.exec(source)?.[1] ?? /([\w-]+-worker)\.ts$/.exec(source)?.[1]
}

const entryPoints = readdirSync('src', { recursive: true, encoding: 'utf8' }).flatMap((source) => {
  const out = outputName(source.replaceAll('\\', '/'))
  return out === undefined ? [] : [{ in: `src/${source}`, out }]
})

for (const out of ['tables', 'tables-node']) entryPoints.push({ in: `src/whatwg/${out}.ts`, out })

/** Leaves the choice between lazy and static tables to whoever loads dist/: see "imports" in package.json. */
const conditionalTables: Plugin = {
  name: 'conditional-tables',
  setup: ({ onResolve }) => onResolve({ filter: /^#tables$/ }, () => ({ path: '#built-tables', external: true })),
}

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
  define: { VERSION: JSON.stringify(packageJson.version) },
  plugins: [conditionalTables],
  logLevel: 'warning',
})
