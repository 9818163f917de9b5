import { execFileSync } from 'node:child_process'
import { runInNewContext } from 'node:vm'
import { build } from 'esbuild'
import { expect, test } from 'vitest'

const NEEDS_TABLES = "resolve('//faß。de/?한', 'http://h/', { encoding: 'euc-kr' })"
const TARGET = 'http://xn--fa-hia.de/?%C7%D1'

test('Node loads the tables on first use', () => {
  const script = `
    import { createRequire } from 'node:module'
    import { resolve } from 'basepoint/whatwg'
    const loaded = () => Object.keys(createRequire(import.meta.url).cache).some((path) => /tr46|exodus/.test(path))
    resolve('//Example.com/é?é', 'http://h/', { encoding: 'UTF-8' })
    console.log(loaded(), ${NEEDS_TABLES}, loaded())`
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { encoding: 'utf8' })
  expect(output.replace(/\x1b\[\d+m/g, '')).toBe(`false ${TARGET} true\n`)
})

test('a browser bundle holds them and needs nothing of Node', async () => {
  const { outputFiles } = await build({
    stdin: {
      contents: `import { resolve } from 'basepoint/whatwg'; globalThis.target = ${NEEDS_TABLES}`,
      resolveDir: '.',
    },
    bundle: true,
    logLevel: 'error',
    platform: 'browser',
    write: false,
  })
  const page = { TextDecoder, TextEncoder, target: undefined }
  runInNewContext(outputFiles[0].text, page)
  expect(page.target).toBe(TARGET)
})
