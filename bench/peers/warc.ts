// What one would write without basepoint: prints the links of a WARC file's pages as JSON lines.
import { createReadStream } from 'node:fs'
import { Parser } from 'htmlparser2'
import { WARCParser } from 'warcio'

const document = process.argv[2]
for await (const record of new WARCParser(createReadStream(document))) {
  if (record.warcType !== 'response' || !record.httpHeaders?.headers.get('content-type')?.includes('html')) continue
  const base = record.warcTargetURI
  let lines = ''
  const onattribute = (name, reference) => {
    if (name !== 'href' && name !== 'src') return
    lines += `${JSON.stringify({ document, reference, base, target: URL.parse(reference, base)?.href })}\n`
  }
  new Parser({ onattribute }).end(await record.contentText())
  process.stdout.write(lines)
}
