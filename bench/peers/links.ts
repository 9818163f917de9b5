// What a programmer would write in place of `links --format jsonl`. It finds only href and src, and no positions.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { Parser } from 'htmlparser2'

const root = process.argv[2]
let output = ''
for (const document of readdirSync(root, { recursive: true, encoding: 'utf8' })) {
  if (!document.endsWith('.html')) continue
  const base = `https://example.com/${document}`
  const onattribute = (name: string, reference: string): void => {
    if (name !== 'href' && name !== 'src') return
    output += `${JSON.stringify({ document, reference, base, target: URL.parse(reference, base)?.href })}\n`
    if (output.length < 1 << 16) return
    writeFileSync(1, output)
    output = ''
  }
  new Parser({ onattribute }).end(readFileSync(join(root, document), 'utf8'))
}
writeFileSync(1, output)
