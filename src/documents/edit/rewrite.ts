import { UriError } from '../../syntax/error.js'
import { type ExtractOptions, Linker } from '../extract.js'
import type { Link, Problem } from '../link.js'
import { scanDocument } from '../read.js'
import type { Reference } from '../scan.js'
import { applySplices } from '../splice.js'
import type { Replacement } from './replacement.js'
import { type Edit, placeEdits, toSplices } from './splices.js'

type Rewrite = (link: Link) => string | undefined

function refusal({ document, line, column }: Link | Problem, cause: string): UriError {
  const reason = `cannot rewrite ${document === '' ? 'the document' : document} at line ${line}, column ${column}: ${cause}`
  return new UriError({ code: 'invalid-argument', reason, index: 0, section: 'RFC 3986 §4.1' }, '')
}

function replaceInText(text: string, changes: readonly Replacement[]): string {
  let output = ''
  let done = 0
  for (const { start, end, written } of changes) {
    output += text.slice(done, start) + written
    done = end
  }
  return output + text.slice(done)
}

/**
 * Replaces references in one document and changes nothing else. `rewrite` returns the new reference, unescaped,
 * or undefined to leave a link alone. Throws a `UriError` if a new reference cannot be written in its place.
 *
 * @example rewriteLinks('<a href=a>', () => 'b&c', { format: 'html' }) // '<a href=b&amp;c>'
 */
export function rewriteLinks(input: string, rewrite: Rewrite, options?: ExtractOptions): string
export function rewriteLinks(input: Uint8Array, rewrite: Rewrite, options?: ExtractOptions): Uint8Array
export function rewriteLinks(
  input: Uint8Array | string,
  rewrite: Rewrite,
  options?: ExtractOptions,
): Uint8Array | string
export function rewriteLinks(
  input: Uint8Array | string,
  rewrite: Rewrite,
  options: ExtractOptions = {},
): Uint8Array | string {
  const scanned = scanDocument(input, options)
  const { source, scan } = scanned
  const linker = new Linker(scanned, options)
  // What could not be read may hold links that `rewrite` would never see.
  const [fault] = linker.problems().filter(({ severity }) => severity === 'error')
  if (fault !== undefined) throw refusal(fault, fault.message)
  const edits: Edit[] = []
  for (const reference of scan.references) {
    const text: unknown = rewrite(linker.link(reference))
    if (typeof text === 'string') edits.push({ reference, text })
    else if (text !== undefined) throw refusal(linker.link(reference), 'the callback must return a string or undefined')
  }
  const { placed, refused } = placeEdits(source, edits)
  if (refused[0] !== undefined) throw refusal(linker.link(refused[0].edit.reference), refused[0].reason)
  const changes = placed.map(({ change }) => change)
  const output =
    typeof input === 'string' ? replaceInText(input, changes) : applySplices(input, toSplices(source, placed))
  if (placed[0] === undefined) return output

  const expected = new Map<Reference, string>(placed.map(({ edit, change }) => [edit.reference, change.reads]))
  const again = scanDocument(output, options)
  const found = again.scan.references
  const wrong = scan.references.find(
    (reference, index) =>
      found[index]?.kind !== reference.kind ||
      found[index].value.text !== (expected.get(reference) ?? reference.value.text),
  )
  if (wrong !== undefined) throw refusal(linker.link(wrong), 'it would not be read back as intended')
  if (
    found.length > scan.references.length ||
    again.scan.faults.length > 0 ||
    again.source.encoding !== source.encoding
  ) {
    throw refusal(linker.link(placed[0].edit.reference), 'this edit or a later one would change how the rest is read')
  }
  return output
}
