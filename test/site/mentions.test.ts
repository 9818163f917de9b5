import { expect, test } from 'vitest'
import { Mentions } from '../../src/site/move/mentions.js'
import { folderWith } from '../support/folder.js'

const moved = ['guide/a.html', 'text', 'my docs/한 (1).png', '[id].html']
const mentions = new Mentions(moved.map((from) => ({ from, to: `new/${from}` })))
const inFile = (path, content) => mentions.inFile(folderWith({ [path]: content }), path)

test.each([
  ['a.js', 'go("guide/a.html#top")'],
  ['a.json', '"https:\\/\\/example.com\\/docs\\/guide\\/a.html"'],
  ['a.yml', 'url: http://localhost:8000/text/x.png'],
  ['guide/a.ts', "'./a.html'"],
  ['js/a.js', "'../guide/a.html'"],
  ['Makefile', 'cp $(OUT)/text/* .'],
  ['a.sh', 'cat $ROOT/guide/a.html'],
  ['.htaccess', 'RewriteRule ^guide/a\\.html$ /'],
  ['_redirects', '/old /guide/a 301'],
  ['a.py', '"my docs/한 (1).png"'],
  ['a.py', '"/my%20docs/%ED%95%9C%20%281%29.png"'],
  ['a.toml', 'page = "[id].html"'],
])('%s: %s is a mention', (path, content) => {
  expect(inFile(path, content)).toMatchObject([{ document: path, line: 1, severity: 'warning', code: 'mention' }])
})

test.each([
  ['a.txt', 'guide/a.html'],
  ['a.js', '"old-guide/a.html", "x/guide/a.html", "guide/a.html.bak", "a.html"'],
  ['a.js', 'const text = "text"; el.text; "text/html"; "</text>"; text/2; // Some text.'],
  ['a.js', '"https://cdn.example/lib/text/x.js"'],
  ['text/a.js', 'import "./b.js"'],
])('%s: %s is none', (path, content) => {
  expect(inFile(path, content)).toEqual([])
})

test('counts what it does not list', () => {
  const problems = inFile('a.js', '"/text/"\n'.repeat(10))
  expect(problems.map(({ line }) => line)).toEqual([1, 2, 3])
  expect(problems[2].message).toContain('7 more')
})

test('says so when a file cannot be read', () => {
  expect(mentions.inFile(folderWith(), 'a.js')[0].message).toBe(
    'not searched for moved paths: no such file or directory',
  )
})

test('reads only the inline scripts of a page, as text or as bytes', () => {
  const html = `<a href="/text/"><!-- <script>"/text/"</script> --><script src="/text/a.js"></script>
<SCRIPT data-x=">">é("my docs/한 (1).png")</SCRIPT> /text/`
  for (const page of [html, Buffer.from(html).toString('latin1')]) {
    expect(mentions.inScripts('a.html', page)).toMatchObject([{ line: 2, column: 23 }])
  }
})
