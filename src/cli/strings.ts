import type { Command } from 'commander'
import { UriError } from '../syntax/error.js'
import { faultPicture } from './formats/fault.js'
import { EXIT, note, raiseExit, write } from './terminal.js'

export interface StringJob {
  /** The output for one input, without its line end. */
  readonly convert: (input: string) => string
  /** Whether white space around a line is part of it. Around a URI it is not (RFC 3986 Appendix C). */
  readonly keepsSpace?: boolean
  /** What stands in the output for an input that is refused. Default: an empty line. */
  readonly refused?: (error: UriError) => string
  /** Advice to go with a refusal. */
  readonly hint?: (input: string) => Promise<string | undefined>
}

export function refusalAsJson({ code, message, index }: UriError): string {
  return JSON.stringify({ error: { code, message, index } })
}

/** U+FFFD is what a byte that is not UTF-8 has become. */
function assertDecoded(line: string): void {
  const index = line.indexOf('\ufffd')
  if (index === -1) return
  const reason = 'this line is not UTF-8; save the input as UTF-8'
  throw new UriError({ code: 'invalid-character', reason, index, section: 'RFC 3987 §3.1' }, line)
}

/** Converts each argument or, if there are none, each line of stdin. A bad input keeps its place in the output. */
export async function convertEach(inputs: string[], command: Command, job: StringJob): Promise<void> {
  const streaming = inputs.length === 0
  if (streaming && process.stdin.isTTY) command.help({ error: true })
  const batches = streaming ? (await import('../site/lines.js')).readLines(process.stdin, 'stdin') : [inputs]
  let number = 0
  for await (const batch of batches) {
    let output = ''
    let errors = ''
    for (const line of batch) {
      const input = streaming && !job.keepsSpace ? line.trim() : line
      number++
      try {
        if (streaming) assertDecoded(input)
        output += `${job.convert(input)}\n`
      } catch (error) {
        if (!(error instanceof UriError)) throw error
        if (inputs.length !== 1 || job.refused) output += `${job.refused?.(error) ?? ''}\n`
        // Where the empty reference means nothing, a blank line is just a blank line.
        if (streaming && input === '') continue
        const hint = streaming ? undefined : await job.hint?.(input)
        errors += `\nerror: ${streaming ? `line ${number}: ` : ''}${faultPicture(error)}${hint ? `\nhint: ${hint}` : ''}`
        raiseExit(EXIT.findings)
      }
    }
    await write(output)
    if (errors !== '') note(errors.slice(1))
  }
}
