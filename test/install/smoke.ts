// Runs in a folder where the package has been installed, on Node, Bun and Deno. It is also type-checked there.
import assert from 'node:assert/strict'
import { createRequire } from 'node:module'
import { resolve } from 'basepoint'
import { expand } from 'basepoint/address'
import { uriResolver } from 'basepoint/ajv'
import { extractLinks } from 'basepoint/documents'
import { rfc1808 } from 'basepoint/historic'
import { keygen, seal, verify } from 'basepoint/manifest'
import { check, move } from 'basepoint/site'
import { parseUrn } from 'basepoint/urn'
import { parse } from 'basepoint/whatwg'

assert.equal(resolve('../g', 'http://a/b/c/d'), 'http://a/b/g')
assert.equal(parse('https://Bücher.example').host, 'xn--bcher-kva.example')
assert.equal(rfc1808.resolve(';x', 'http://a/b;p'), 'http://a/b;x')
assert.equal(parseUrn('urn:ex:a').nss, 'a')
assert.equal(uriResolver.resolve('a/x', '../y'), 'y')
assert.equal(expand('naver')[0]?.url, 'https://www.naver.com/')
const korean = Buffer.from('<meta charset=euc-kr><a href="?\xc7\xd1">', 'latin1')
assert.equal(extractLinks(korean, { format: 'html', url: 'http://a/' }).links[0]?.target, 'http://a/?%C7%D1')

const run = Math.random().toString(36).slice(2)
assert.equal((await move('site', [{ from: 'img', to: run }])).links, 3)
await move('site', [{ from: run, to: 'img' }])
assert.equal((await check('site')).passed, true)
assert.equal((await check('large', { threads: 2 })).links, 150)
keygen(`${run}.key`)
await seal('site', { out: 'links.jsonl', key: `${run}.key` })
assert.equal((await verify('links.jsonl', { key: `${run}.key.pub`, root: 'site' })).passed, true)

const require = createRequire(import.meta.url)
for (const path of Object.keys(require('basepoint/package.json').exports)) {
  assert.ok(Object.keys(require(`basepoint${path.slice(1)}`)).length > 0, path)
}
