import { existsSync } from 'node:fs'
import { createServer } from 'node:http'
import { delimiter, join } from 'node:path'
import { type Browser, chromium } from 'playwright-core'
import { onTestFinished } from 'vitest'

const FLAGS = [
  '--disable-gpu',
  '--disable-quic',
  '--no-first-run',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
]

/** Starts the Chromium in $CHROMIUM or on PATH, headless. It can look up no host name. */
export function launchChromium(): Promise<Browser> {
  const onPath = (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, 'chromium'))
  const executablePath = process.env.CHROMIUM || onPath.find((path) => existsSync(path))
  if (executablePath === undefined) throw new Error('chromium is not on PATH; install it, or set CHROMIUM to its path')
  return chromium.launch({ executablePath, args: FLAGS })
}

/** Serves files by path on 127.0.0.1 until the test ends, and returns the origin. */
export async function serve(files: Record<string, [type: string, content: string | Uint8Array]>): Promise<string> {
  const server = createServer((request, response) => {
    const file = files[new URL(request.url, 'http://127.0.0.1').pathname]
    if (file === undefined) response.writeHead(404).end()
    else response.writeHead(200, { 'content-type': file[0] }).end(file[1])
  })
  await new Promise<void>((listening) => server.listen(0, '127.0.0.1', listening))
  onTestFinished(() => server.close().closeAllConnections())
  return `http://127.0.0.1:${server.address().port}`
}
