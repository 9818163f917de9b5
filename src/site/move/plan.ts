import type { Problem } from '../../documents/link.js'
import type { Splice } from '../../documents/splice.js'
import { isArchive } from '../archive.js'
import { type FileEdit, sha256 } from '../change/changes.js'
import { SiteError } from '../failure.js'
import { type DocumentJob, isProblem, scanJob } from '../job.js'
import type { Listing } from '../site.js'
import { planDocument } from './document.js'
import { Mentions } from './mentions.js'
import type { Goal } from './retarget.js'
import { realPathOf } from './symlinks.js'

export interface EditPlan {
  readonly edits: FileEdit[]
  /** How many references change. */
  readonly links: number
  /** What cannot be rewritten, and is left to the user. */
  readonly notes: Problem[]
}

const MAX_LISTED = 10

function sameSplices(first: readonly Splice[], second: readonly Splice[]): boolean {
  const same = ({ start, end, bytes }: Splice, other: Splice | undefined): boolean =>
    start === other?.start && end === other.end && Buffer.compare(bytes, other.bytes) === 0
  return first.length === second.length && first.every((splice, index) => same(splice, second[index]))
}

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
  const planned = new Map<string, { document: string; splices: readonly Splice[] }>()
  const edits: FileEdit[] = []
  let links = 0

  function plan(job: DocumentJob): void {
    const { document } = job
    const fail = (code: string, message: string): void =>
      void problems.push({ document, severity: 'error', code, message })
    const real = hasSymlinks ? realPathOf(root, document) : document
    // Once a file has left a linked folder it has only its own URL.
    if (real !== undefined && real !== document && !goal.alreadyMoved && paths.get(real) === paths.get(document)) return
    const { content, scanned, problems: unread } = scanJob(job)
    problems.push(...unread)
    if (content === undefined || scanned === undefined) return
    const result = planDocument(goal, job, content, scanned, pathBefore(document))
    const { splices } = result
    const earlier = real === undefined ? undefined : planned.get(real)
    if (earlier !== undefined) {
      if (!sameSplices(earlier.splices, splices))
        fail('conflict', `this is the same file as ${earlier.document}, and would need other edits`)
      problems.push(...result.problems.filter(({ severity }) => severity === 'error').slice(0, MAX_LISTED))
      return
    }
    for (const problem of result.problems) problems.push(problem)
    if (mentions !== undefined && job.format === 'html')
      problems.push(...mentions.inScripts(document, scanned.source.root.text))
    if (real !== undefined) planned.set(real, { document, splices })
    if (splices.length === 0) return
    if (real === undefined) fail('outside-root', 'this needs edits, but a symbolic link puts it outside the root')
    else edits.push({ path: real, digest: sha256(content), splices })
    links += result.links
  }

  for (const input of inputs) {
    if (isArchive(input)) {
      problems.push({
        document: input.document,
        severity: 'warning',
        code: 'not-rewritten',
        message: 'the links in an archive are never rewritten',
      })
    } else if (isProblem(input)) problems.push(input)
    else plan(input)
  }
  const errors = problems.filter(({ severity }) => severity === 'error')
  if (errors.length > 0) throw refusal(errors)
  return { edits, links, notes: problems.concat(files.flatMap((file) => mentions?.inFile(root, file) ?? [])) }
}
