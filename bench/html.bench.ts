import { extractLinks } from 'basepoint/documents'
import { compare, consume } from './compare.js'
import { tokenizeHtml } from './document-peers.js'
import { pages, SITES, sitePath } from './inputs.js'
import { measure } from './process.js'

for (const site of SITES) {
  const documents = pages(site)
  await compare({
    work: `HTML bytes to resolved links, ${site}`,
    target: 2,
    per: { bytes: documents.reduce((sum, { bytes }) => sum + bytes.length, 0) },
    rounds: 5,
    basepoint() {
      for (const { bytes, url } of documents) {
        for (const { target } of extractLinks(bytes, { format: 'html', url }).links) consume(target)
      }
    },
    peers: {
      'htmlparser2 tokenizer'() {
        for (const { bytes } of documents) tokenizeHtml(bytes)
      },
    },
  })
}

measure('links --format jsonl, python, whole process', 'links', sitePath('python'), '--format', 'jsonl')
