import { statSync } from 'node:fs'
import { availableParallelism } from 'node:os'
import { workerData } from 'node:worker_threads'
import type Tinypool from 'tinypool'
import { isProblem, type Job } from './job.js'

/** Work that is done a batch of documents at a time, here or in a worker. */
export interface Task<Options, Result> {
  /** The module that exports `serve(task)`. */
  readonly worker: string
  prepare(options: Options): Promise<(batch: Job[]) => Result>
}

export interface PoolOptions {
  /** How many threads may work at once. Default: one for each core. */
  threads?: number
}

// Costs are in bytes of HTML, or their like in time.
const COST_OF_A_FILE = 8_000
const COST_OF_A_BATCH = 400_000
/** Below this many batches, the work is over before a worker has started and warmed up. */
const WORTH_A_WORKER = 50
/** On two cores V8's compiler has the second at first, and a worker pays only in a far longer job. */
const WORTH_A_SECOND_THREAD = 250
/** How far this thread may run ahead of a batch that a worker still has. */
const MAX_LEAD = 32
const BATCHES_PER_WORKER = 3

/** A `stat` costs as much as reading a small file, so files that follow a small one are taken to be like it for a while. */
function costEstimator(): (job: Job) => number {
  let size = 0
  let unmeasured = Number.POSITIVE_INFINITY
  return (job) => {
    if (isProblem(job)) return COST_OF_A_FILE
    if (typeof job.content !== 'string') return COST_OF_A_FILE + job.content.length
    if (unmeasured > COST_OF_A_BATCH / 4) {
      size = sizeOf(job.content)
      unmeasured = 0
    }
    unmeasured += COST_OF_A_FILE + size
    return COST_OF_A_FILE + size
  }
}

const holdsBytes = (job: Job): boolean => !isProblem(job) && typeof job.content !== 'string'

function sizeOf(path: string): number {
  try {
    return statSync(path).size
  } catch {
    // Reading it will say what is wrong.
    return 0
  }
}

async function* inBatches(jobs: AsyncIterable<Job> | Iterable<Job>): AsyncGenerator<Job[]> {
  const costOf = costEstimator()
  let batch: Job[] = []
  let cost = 0
  for await (const job of jobs) {
    batch.push(job)
    cost += costOf(job)
    if (cost < COST_OF_A_BATCH) continue
    yield batch
    batch = []
    cost = 0
  }
  if (batch.length > 0) yield batch
}

async function startPool(worker: string, threads: number, options: unknown): Promise<Tinypool> {
  const { default: Tinypool } = await import('tinypool')
  return new Tinypool({
    filename: new URL(`./${worker}.js`, import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
    concurrentTasksPerWorker: BATCHES_PER_WORKER,
    workerData: options,
    // Garbage is then collected sooner, which keeps the process some 15 MB a worker smaller.
    resourceLimits: { maxYoungGenerationSizeMb: 8 },
  })
}

/**
 * Runs a task over documents and yields its results in their order. This thread works too, and starts others only
 * for a large job. It runs only a little ahead of its reader, so memory stays flat.
 */
export async function* runTask<Options, Result>(
  task: Task<Options, Result>,
  options: Options,
  jobs: AsyncIterable<Job> | Iterable<Job>,
  { threads = availableParallelism() }: PoolOptions = {},
): AsyncGenerator<Result> {
  const batches = inBatches(jobs)
  const waiting: Job[][] = []
  const readAhead = async (): Promise<boolean> => {
    const next = await batches.next()
    return !next.done && waiting.push(next.value) > 0
  }
  // Archive members are held in memory, so the look ahead stops at them as soon as it may.
  const isLarge = (): boolean =>
    waiting.length >= (threads > 2 || waiting.at(-1)?.some(holdsBytes) ? WORTH_A_WORKER : WORTH_A_SECOND_THREAD)

  while (threads > 1 && !isLarge() && (await readAhead()));
  const workers = isLarge() ? threads - 1 : 0
  const pool = workers > 0 ? await startPool(task.worker, workers, options) : undefined
  const results: { result: Result | Promise<Result>; done: boolean }[] = []
  let sent = 0
  try {
    const run = await task.prepare(options)
    while (waiting.length > 0 || (await readAhead())) {
      const batch = waiting.shift() as Job[]
      if (pool !== undefined && sent < workers * BATCHES_PER_WORKER) {
        const entry = { result: pool.run(batch) as Promise<Result>, done: false }
        const settle = (): void => {
          entry.done = true
          sent--
        }
        sent++
        entry.result.then(settle, settle)
        results.push(entry)
        continue
      }
      results.push({ result: run(batch), done: true })
      // A turn of the event loop lets the workers' answers in.
      if (pool !== undefined) await new Promise(setImmediate)
      while (results[0]?.done || results.length > MAX_LEAD + sent) {
        yield await (results.shift() as (typeof results)[0]).result
      }
    }
    for (const { result } of results) yield await result
  } finally {
    await batches.return(undefined)
    await pool?.destroy()
  }
}

/** What a task's worker module exports. */
export function serve<Options, Result>(task: Task<Options, Result>): Promise<(batch: Job[]) => Result> {
  // Tinypool puts its own data first.
  return task.prepare(workerData[1])
}
