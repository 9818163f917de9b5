// What a careful programmer would write in place of each string command: whole chunks in, whole chunks out.
import { once } from 'node:events'

const [command, base] = process.argv.slice(2)
const CONVERTERS: Record<string, () => Promise<(line: string) => string>> = {
  resolve: async () => (line) => new URL(line, base).href,
  normalize: async () => (line) => new URL(line).href,
  parse: async () => (line) => {
    const { protocol, username, password, hostname, port, pathname, search, hash } = new URL(line)
    return JSON.stringify({ protocol, username, password, hostname, port, pathname, search, hash })
  },
  relativize: async () => {
    const { toRelativeIri } = await import('@hyperjump/uri')
    return (line) => toRelativeIri(base, line)
  },
  encode: async () => encodeURI,
  decode: async () => decodeURIComponent,
}

const convert = await CONVERTERS[command]()
let partial = ''
for await (const chunk of process.stdin.setEncoding('utf8')) {
  const lines = (partial + chunk).split('\n')
  partial = lines.pop()
  if (!process.stdout.write(`${lines.map((line) => convert(line)).join('\n')}\n`)) await once(process.stdout, 'drain')
}
