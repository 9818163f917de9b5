import { isAbsolute } from 'node:path'
import type { Problem } from '../../documents/link.js'
import { isArchive } from '../archive.js'
import { type FileEdit, sha256 } from '../change/changes.js'
import { SiteError } from '../failure.js'
import type { Input } from '../inputs.js'
import { type DocumentJob, isProblem, scanJob } from '../job.js'
import type { Listing } from '../site.js'
import { planDocument } from './document.js'
import type { Goal } from './goal.js'
import { Mentions } from './mentions.js'
import { realPathOf } from './symlinks.js'

export interface EditPlan {
  readonly edits: FileEdit[]
  /** How many references change. */
  readonly links: number
  /** What cannot be rewritten, and is left to the user. */
  readonly notes: Problem[]
}

const MAX_LISTED = 10

const byDocument = (a: Problem, b: Problem): number => Number(a.document > b.document) - Number(a.document < b.document)

function refusal(errors: readonly Problem[]): SiteError {
  const lines = errors
    .slice(0, MAX_LISTED)
    .map(({ document, line, column, message }) => `  ${document}${line ? `:${line}:${column}` : ''}: ${message}`)
  if (errors.length > MAX_LISTED) lines.push(`  and ${errors.length - MAX_LISTED} more`)
  const advice = 'Mend these, or leave them out with --exclude.'
  return new SiteError(
    'unsafe-change',
    `nothing was changed, because not every link could be kept:\n${lines.join('\n')}\n${advice}`,
  )
}

/** The documents at which each file is served. What is no document goes to `problems`. */
function byRealFile(
  root: string,
  inputs: readonly Input[],
  goal: Goal,
  hasSymlinks: boolean,
  problems: Problem[],
): Map<string, DocumentJob[]> {
  const { paths } = goal.shift
  const files = new Map<string, DocumentJob[]>()
  for (const input of inputs) {
    const { document } = input
    if (isArchive(input)) {
      problems.push({
        document,
        severity: 'warning',
        code: 'not-rewritten',
        message: 'the links in an archive are never rewritten',
      })
    } else if (isProblem(input)) problems.push(input)
    else {
      const real = hasSymlinks ? realPathOf(root, document) : document
      // Once a file has left a linked folder it has only its own URL.
      const vanishes = real !== document && !goal.alreadyMoved && paths.get(real) === paths.get(document)
      if (!vanishes) files.set(real, [...(files.get(real) ?? []), input])
    }
  }
  return files
}

/**
 * Plans the edits to every document of a site, whose root is a real path.
 *
 * @throws {SiteError} if any document cannot be read, or cannot be edited so that its links hold.
 */
export function planEdits({ root, files, inputs, problems: met }: Listing, goal: Goal, hasSymlinks: boolean): EditPlan {
  const { paths } = goal.shift
  const inverse = paths.inverse()
  const pathBefore = (path: string): string => (goal.alreadyMoved ? inverse.get(path) : path)
  const mentions = paths.moves.length > 0 ? new Mentions(paths.moves) : undefined
  const problems = met.filter(({ severity }) => severity === 'error')
  const edits: FileEdit[] = []
  let links = 0

  for (const [real, jobs] of byRealFile(root, inputs, goal, hasSymlinks, problems)) {
    const job = jobs.find(({ document }) => document === real) ?? (jobs[0] as DocumentJob)
    const { document } = job
    const { content, scanned, problems: unread } = scanJob(job)
    problems.push(...unread)
    if (content === undefined || scanned === undefined) continue
    const served = [job, ...jobs.filter((other) => other !== job)].map((alias) => pathBefore(alias.document))
    const plan = planDocument(goal, job, content, scanned, served)
    for (const problem of plan.problems) problems.push(problem)
    if (mentions !== undefined && job.format === 'html')
      problems.push(...mentions.inScripts(document, scanned.source.root.text))
    if (plan.splices.length === 0) continue
    links += plan.links
    edits.push({ path: real, digest: sha256(content), splices: plan.splices })
    if (isAbsolute(real)) {
      const message = 'this needs edits, but a symbolic link puts it outside the root'
      problems.push({ document, severity: 'error', code: 'outside-root', message })
    }
  }
  const errors = problems.filter(({ severity }) => severity === 'error')
  if (errors.length > 0) throw refusal(errors)
  const notes = problems.concat(files.flatMap((file) => mentions?.inFile(root, file) ?? []))
  return { edits, links, notes: notes.sort(byDocument) }
}
