import { type Edit, spliceEdits } from '../../documents/edit/splices.js'
import { Linker } from '../../documents/extract.js'
import type { Problem } from '../../documents/link.js'
import { type ScannedDocument, scanDocument } from '../../documents/read.js'
import type { Reference } from '../../documents/scan.js'
import { applySplices, type Splice } from '../../documents/splice.js'
import type { DocumentJob } from '../job.js'
import type { Goal } from './goal.js'
import { headOf } from './head.js'
import { type Aim, Retargeting, rewritten } from './retarget.js'
import { firstBroken, sameShape } from './verify.js'

export interface DocumentPlan {
  readonly splices: Splice[]
  /** How many references change. */
  readonly links: number
  /** An error means that the plan must not be carried out. */
  readonly problems: Problem[]
}

/** Of the aims that a file's several URLs give one reference, one whose spelling serves them all. */
function agreed(reference: Reference, aims: readonly (Aim | undefined)[]): Aim | undefined | 'conflict' {
  const [first] = aims
  if (aims.every((aim) => aim?.head === first?.head)) return first
  const serves = (head = headOf(reference.value.text)): boolean => aims.every((aim) => aim?.accepts(head))
  return aims.find((aim) => serves(aim?.head)) ?? 'conflict'
}

/** Plans and checks the edits to one file. Before the change it is served at each of `paths`. */
export function planDocument(
  goal: Goal,
  job: DocumentJob,
  content: Uint8Array,
  scanned: ScannedDocument,
  paths: readonly string[],
): DocumentPlan {
  const { references } = scanned.scan
  const retargetings = paths.map((path) => new Retargeting(goal, job, scanned.source.encoding, path))
  const aimsByPath = retargetings.map((retargeting) => references.map((reference) => retargeting.aimOf(reference)))
  const linker = new Linker(scanned, job)
  const problems = linker.problems().filter(({ severity }) => severity === 'error')
  const report = (reference: Reference, severity: Problem['severity'], message: string): DocumentPlan => {
    const { document, line, column } = linker.link(reference)
    problems.push({ document, line, column, severity, code: 'not-rewritten', message })
    return { splices: [], links: 0, problems }
  }

  const edits: Edit[] = []
  const declarations = [...new Set(retargetings.flatMap(({ declarations }) => [...declarations.keys()]))]
  for (const [index, reference] of references.concat(declarations).entries()) {
    const aims =
      index < references.length
        ? aimsByPath.map((aims) => aims[index])
        : retargetings.map(({ declarations }) => declarations.get(reference))
    const aim = agreed(reference, aims)
    if (aim === 'conflict') {
      const other = paths[aims.findIndex((aim) => aim?.head !== aims[0]?.head)]
      return report(
        reference,
        'error',
        `this file is also served as ${other}, where this reference needs a different edit`,
      )
    }
    if (aim?.head !== undefined) edits.push({ reference, text: rewritten(reference, aim) })
    else if (aim?.excuse !== undefined) report(reference, 'warning', `this reference was left as it is: ${aim.excuse}`)
  }
  const first = edits[0]?.reference
  if (first === undefined) return { splices: [], links: 0, problems }
  if (job.gzipped)
    return report(first, 'warning', `this file is compressed, so ${edits.length} of its links were left as they are`)

  const { splices, refused } = spliceEdits(scanned, edits)
  for (const { edit, reason } of refused)
    report(edit.reference, 'error', `this reference cannot be rewritten: ${reason}`)
  if (refused.length > 0) return { splices: [], links: 0, problems }
  const edited = scanDocument(applySplices(content, splices), job)
  const broken = sameShape(scanned, edited)
    ? aimsByPath.map((aims) => firstBroken(scanned, edited, aims)).find(Boolean)
    : first
  if (broken !== undefined)
    return report(broken, 'error', 'rewriting this reference would change what it, or another, reaches')
  return { splices, links: edits.length, problems }
}
