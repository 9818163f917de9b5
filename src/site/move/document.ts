import { Bases } from '../../documents/bases.js'
import { type Edit, spliceEdits } from '../../documents/edit/splices.js'
import { Linker } from '../../documents/extract.js'
import type { Problem } from '../../documents/link.js'
import { type ScannedDocument, scanDocument } from '../../documents/read.js'
import type { Reference } from '../../documents/scan.js'
import { applySplices, type Splice } from '../../documents/splice.js'
import type { DocumentJob } from '../job.js'
import {
  type Aim,
  canonical,
  type Goal,
  headLength,
  Retargeting,
  rewritten,
  tryResolve,
  type View,
} from './retarget.js'

export interface DocumentPlan {
  readonly splices: Splice[]
  /** How many references change. */
  readonly links: number
  /** An error means that the plan must not be carried out. */
  readonly problems: Problem[]
}

const tailOf = (url: string | undefined): string | undefined => url?.slice(headLength(url))

/**
 * The rule, checked on the edited bytes: each reference is still there, and reaches what it must.
 * Returns the index of the first that does not, or -1.
 */
function firstBroken(before: ScannedDocument, after: ScannedDocument, aims: readonly (Aim | undefined)[]): number {
  const old = before.scan.references
  const edited = after.scan.references
  const bases = new Map<View, Bases>()
  const verified = new Map<Aim, string>()

  function holds({ kind, value, scope }: Reference, index: number): boolean {
    const reference = edited[index]
    const aim = aims[index]
    if (reference?.kind !== kind) return false
    const { text } = reference.value
    if (aim === undefined) return text === value.text
    const head = text.slice(0, headLength(text))
    const sameTail = text.slice(head.length) === value.text.slice(headLength(value.text))
    if (sameTail && verified.get(aim) === head) return true

    const { view, url } = aim
    if (!bases.has(view)) bases.set(view, new Bases(view.afterOptions, after.source.encoding))
    const base = (bases.get(view) as Bases).of(reference.scope)
    const target = tryResolve(base, `${head}#`)
    if (target === undefined || canonical(view.to, target) !== url) return false
    verified.set(aim, head)
    return tailOf(tryResolve(base, text)) === tailOf(tryResolve(view.before.of(scope), value.text))
  }

  const broken = old.findIndex((reference, index) => !holds(reference, index))
  const sameShape =
    edited.length === old.length && after.scan.faults.length === 0 && after.source.encoding === before.source.encoding
  const sameAnchors = after.scan.anchors.join('\0') === before.scan.anchors.join('\0')
  return broken === -1 && !(sameShape && sameAnchors) ? aims.findIndex((aim) => aim?.head !== undefined) : broken
}

/** Plans and checks the edits to one document, which is at `path` before the change. */
export function planDocument(
  goal: Goal,
  job: DocumentJob,
  content: Uint8Array,
  scanned: ScannedDocument,
  path: string,
): DocumentPlan {
  const { references } = scanned.scan
  const retargeting = new Retargeting(goal, job, scanned, path)
  const aims = references.map((reference) => retargeting.aimOf(reference))
  const linker = new Linker(scanned, job)
  const problems = linker.problems().filter(({ severity }) => severity === 'error')
  const report = (reference: Reference, severity: Problem['severity'], message: string): void => {
    const { document, line, column } = linker.link(reference)
    problems.push({ document, line, column, severity, code: 'not-rewritten', message })
  }

  const edits: Edit[] = []
  const collect = (reference: Reference, aim: Aim | undefined): void => {
    if (aim?.head !== undefined) edits.push({ reference, text: rewritten(reference, aim) })
    else if (aim?.excuse !== undefined) report(reference, 'warning', `this reference was left as it is: ${aim.excuse}`)
  }
  for (const [declaration, aim] of retargeting.declarations) collect(declaration, aim)
  for (const [index, reference] of references.entries()) collect(reference, aims[index])
  const [first] = edits
  if (first === undefined) return { splices: [], links: 0, problems }
  if (job.gzipped) {
    report(first.reference, 'warning', `this file is compressed, so ${edits.length} of its links were left as they are`)
    return { splices: [], links: 0, problems }
  }

  const { splices, refused } = spliceEdits(scanned, edits)
  for (const { edit, reason } of refused)
    report(edit.reference, 'error', `this reference cannot be rewritten: ${reason}`)
  if (refused.length === 0) {
    const broken = firstBroken(scanned, scanDocument(applySplices(content, splices), job), aims)
    const message = 'rewriting this reference would change what it, or another, reaches'
    if (broken !== -1) report(references[broken] as Reference, 'error', message)
  }
  return { splices, links: edits.length, problems }
}
