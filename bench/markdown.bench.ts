import { readdirSync, readFileSync } from 'node:fs'
import { extractLinks } from 'basepoint/documents'
import { parse, postprocess, preprocess } from 'micromark'
import { gfm } from 'micromark-extension-gfm'
import { compare, consume } from './compare.js'
import { dataPath } from './inputs.js'

const extensions = [gfm()]

/** The peer does less: it only tokenizes, and unescapes, slugs and resolves nothing. */
function tokenize(bytes: Uint8Array): void {
  postprocess(
    parse({ extensions })
      .document()
      .write(preprocess()(bytes, undefined, true)),
  )
}

const book = readdirSync(dataPath('markdown-site'), { recursive: true, encoding: 'utf8' }).filter((path) =>
  path.endsWith('.md'),
)
const INPUTS = {
  'the Rust book': book.map((path) => readFileSync(dataPath('markdown-site', path))),
  'its table of contents, all links': [readFileSync(dataPath('markdown-site', 'src', 'SUMMARY.md'))],
  'the CommonMark specification': [readFileSync(dataPath('commonmark', 'spec.txt'))],
}

for (const [name, documents] of Object.entries(INPUTS)) {
  await compare({
    work: `Markdown bytes to resolved links, ${name}`,
    target: 5,
    per: { bytes: documents.reduce((sum, bytes) => sum + bytes.length, 0) },
    rounds: 5,
    basepoint() {
      for (const bytes of documents) {
        const { links } = extractLinks(bytes, { format: 'markdown', url: 'https://example.com/book/page.md' })
        for (const { target } of links) consume(target)
      }
    },
    peers: { micromark: () => documents.forEach(tokenize) },
  })
}
