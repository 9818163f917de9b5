import { legacyHookDecode } from '@exodus/bytes/encoding.js'
import { extractLinks } from 'basepoint/documents'
import sniffEncoding from 'html-encoding-sniffer'
import { Tokenizer } from 'htmlparser2'
import { compare, consume } from './compare.js'
import { pages, SITES, sitePath } from './inputs.js'
import { measure } from './process.js'

const CALLBACKS =
  'attribdata attribentity attribend attribname cdata closetag comment declaration end opentagend opentagname processinginstruction selfclosingtag text textentity'

/** The peer does less: it only tokenizes, and finds and resolves nothing. */
function tokenize(bytes: Uint8Array): void {
  const callbacks = Object.fromEntries(CALLBACKS.split(' ').map((name) => [`on${name}`, ignore]))
  const tokenizer = new Tokenizer({}, callbacks)
  tokenizer.write(legacyHookDecode(bytes, sniffEncoding(bytes, { defaultEncoding: 'UTF-8' })))
  tokenizer.end()
}
function ignore(): void {}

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
        for (const { bytes } of documents) tokenize(bytes)
      },
    },
  })
}

measure('links --format jsonl, python, whole process', 'links', sitePath('python'), '--format', 'jsonl')
