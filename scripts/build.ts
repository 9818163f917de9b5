import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { type BuildOptions, build, type Metafile, type Plugin } from 'esbuild'
import packageJson from '../package.json' with { type: 'json' }

const sources = readdirSync('src', { recursive: true, encoding: 'utf8' }).map((path) => path.replaceAll('\\', '/'))

/** The sources that match, each named by its capture. Workers lie beside the rest, so that they are found by name. */
function entries(...patterns: RegExp[]): { in: string; out: string }[] {
  return sources.flatMap((source) =>
    patterns.flatMap((pattern) => pattern.exec(source)?.slice(1) ?? []).map((out) => ({ in: `src/${source}`, out })),
  )
}

// Both builds are bundles, because Node spends about a millisecond on each module that it loads.
const common: BuildOptions = { bundle: true, platform: 'node', target: 'node20.19', logLevel: 'warning' }

/** Leaves the choice between lazy and static tables to whoever loads dist/: see "imports" in package.json. */
const conditionalTables: Plugin = {
  name: 'conditional-tables',
  setup: ({ onResolve }) => onResolve({ filter: /^#tables$/ }, () => ({ path: '#built-tables', external: true })),
}

/** What nearly every command loads. Loading these from their own files would double the time to the first link. */
const INLINED = /^(?:@exodus\/bytes|html-encoding-sniffer|entities|github-slugger|fastest-levenshtein)$/

function licenses({ inputs }: Metafile): string {
  const folders = new Set(Object.keys(inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []))
  const notices = [...folders].sort().map((folder) => {
    const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'))
    const license = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file))
    return `# ${name} ${version}\n\n${readFileSync(`${folder}/${license}`, 'utf8')}`
  })
  return notices.join('\n\n')
}

rmSync('dist', { recursive: true, force: true })

await build({
  ...common,
  entryPoints: entries(
    /^(index)\.ts$/,
    /^(?!cli)(\w+)\/index\.ts$/,
    /^whatwg\/(tables.*)\.ts$/,
    /^(?!cli).*\/(\w+-worker)\.ts$/,
  ),
  outdir: 'dist',
  format: 'esm',
  splitting: true,
  packages: 'external',
  plugins: [conditionalTables],
})

// The command is CommonJS, in which a module that is not needed is never run, and which Node starts sooner.
const { metafile } = await build({
  ...common,
  entryPoints: entries(/^cli\/(index)\.ts$/, /\/(\w+-worker)\.ts$/),
  outdir: 'dist/cli',
  format: 'cjs',
  external: Object.keys(packageJson.dependencies).filter((name) => !INLINED.test(name)),
  define: { VERSION: JSON.stringify(packageJson.version), 'import.meta.url': 'moduleUrl' },
  banner: { js: `'use strict';const moduleUrl = require('node:url').pathToFileURL(__filename).href;` },
  minify: true,
  // The multi-byte tables stay in a file of their own, which is read only when a page needs them.
  loader: { '.json': 'copy' },
  metafile: true,
})
writeFileSync('dist/cli/package.json', '{ "type": "commonjs" }\n')
writeFileSync('dist/cli/THIRD-PARTY-LICENSES', licenses(metafile))
