import { execFileSync } from 'node:child_process'
import { readdirSync } from 'node:fs'
import { arch, cpus } from 'node:os'
import { join } from 'node:path'

// Each file gets its own process, so that what V8 learned from one does not colour the next.
const only = process.argv.slice(2)
console.log(`Node ${process.version}, ${arch()}, ${cpus().length} cores`)
for (const file of readdirSync(import.meta.dirname).sort()) {
  if (!file.endsWith('.bench.ts') || (only.length > 0 && !only.includes(file.split('.')[0]))) continue
  console.log(`\n${file}`)
  execFileSync(process.execPath, [...process.execArgv, join(import.meta.dirname, file)], { stdio: 'inherit' })
}
