/** A WARC record around a block. */
export function record(type: string, url: string, block: string | Uint8Array, fields = ''): Buffer {
  const bytes = Buffer.from(block)
  const contentType = type === 'resource' ? '' : 'Content-Type: application/http; msgtype=response\r\n'
  const header = `WARC/1.1\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${url}\r\n${contentType}${fields}`
  return Buffer.concat([
    Buffer.from(`${header}Content-Length: ${bytes.length}\r\n\r\n`),
    bytes,
    Buffer.from('\r\n\r\n'),
  ])
}

/** A response record. `fields` are HTTP's, each with its line end. */
export function response(
  url: string,
  body: string | Uint8Array,
  fields = '',
  status = 200,
  type = 'text/html',
): Buffer {
  const head = `HTTP/1.1 ${status} Reason\r\nContent-Type: ${type}\r\n${fields}\r\n`
  return record('response', url, Buffer.concat([Buffer.from(head), Buffer.from(body)]))
}
