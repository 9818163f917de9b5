import { existsSync, readdirSync } from 'node:fs'
import { resolve } from 'node:path'
import type { Suite } from './suite.js'

const [data, ...only] = process.argv.slice(2)
if (data === undefined || !existsSync(data)) {
  console.error('usage: npm run conformance -- DIR [NAME...]\nDIR holds the public suites named in docs/testing.md.')
  process.exit(2)
}

let passed = 0
let failed = 0
for (const file of readdirSync(import.meta.dirname).sort()) {
  if (!file.endsWith('.suite.ts') || (only.length > 0 && !only.includes(file.split('.')[0]))) continue
  const suites: Record<string, Suite> = (await import(`./${file}`)).default
  for (const [title, suite] of Object.entries(suites)) {
    let total = 0
    let failures = 0
    for (const [name, test] of suite(resolve(data))) {
      total++
      try {
        await test()
      } catch (error) {
        if (++failures <= 10) console.error(`FAIL ${title}: ${JSON.stringify(name)}\n${error.message}\n`)
      }
    }
    console.log(`${title}: ${total - failures} of ${total}`)
    passed += total - failures
    failed += total === 0 ? 1 : failures
  }
}
console.log(`${passed} passed, ${failed} failed`)
process.exitCode = failed === 0 ? 0 : 1
