import type { Linker } from '../../documents/extract.js'
import { excerpt, type Layer, rootOffset } from '../../documents/layer.js'
import type { Reference } from '../../documents/scan.js'
import { detached } from '../detach.js'
import { type LinkFinding, SEVERITIES, type SourceLine, type Verdict } from './finding.js'
import { maskPasswords } from './passwords.js'

const CONTEXT = 60
const MAX_REFERENCE = 200
/** In running text a password has no known edges, so everything that may be one goes. */
const USERINFO = /([^\s"'<>/\\:]*:)[^\s"'<>/]+@/g

const maskContext = (text: string): string =>
  maskPasswords(text.includes('@') ? text.replace(USERINFO, '$1***@') : text)

function sourceLine(root: Layer, value: Layer): SourceLine {
  const start = rootOffset(value, 0)
  const end = rootOffset(value, value.text.length)
  const read = (from: number, to: number): string => excerpt(root, Math.max(0, from), to, 'none').text
  const lead = read(start - CONTEXT, start).split(/[\r\n]/)
  const trail = read(end, end + CONTEXT).split(/[\r\n]/)
  // A cut drops the word that it falls in, which may be half a character or half a password.
  const cutBefore = lead.length === 1 && start > CONTEXT
  const cutAfter = trail.length === 1 && end + CONTEXT < root.text.length
  const before = cutBefore ? (lead[0] as string).replace(/^[^\s"<>]*/, '…') : (lead.at(-1) as string).trimStart()
  const after = cutAfter ? `${/^.*[\s"<>]/.exec(trail[0] as string)?.[0] ?? ''}…` : (trail[0] as string).trimEnd()
  const masked = maskPasswords(value.text)
  const reference = masked === value.text ? read(start, Math.min(end, start + MAX_REFERENCE)) : masked
  return {
    before: detached(maskContext(before)),
    reference: detached(end - start > MAX_REFERENCE ? `${reference.slice(0, MAX_REFERENCE)}…` : reference),
    after: detached(maskContext(after)),
  }
}

/** The finding for a reference of the document whose text is `root`. */
export function findingFor(linker: Linker, root: Layer, reference: Reference, verdict: Verdict): LinkFinding {
  const finding = linker.link(reference) as LinkFinding
  finding.kind = detached(finding.kind)
  finding.reference = detached(finding.reference)
  finding.base = detached(finding.base)
  finding.target &&= detached(finding.target)
  finding.severity = SEVERITIES[verdict.code]
  finding.code = verdict.code
  finding.problem = verdict.problem
  if (verdict.suggestion !== undefined) finding.suggestion = detached(verdict.suggestion)
  finding.source = sourceLine(root, reference.value)
  return finding
}
