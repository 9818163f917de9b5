import type { Link, Problem } from '../documents/link.js'
import { Chunks } from '../site/chunks.js'
import { isProblem } from '../site/job.js'
import { linksAsJsonLines } from '../site/json-lines.js'
import { type LinksOptions, linksOfJob } from '../site/links.js'
import type { Task } from '../site/pool.js'
import { linksAsText } from './formats/links-text.js'
import { painter } from './formats/style.js'

export interface LinksTaskOptions extends Pick<LinksOptions, 'only' | 'siteUrl'> {
  format: 'text' | 'jsonl' | 'csv'
  colour: boolean
  terminal: boolean
}

export interface PrintedLinks {
  chunks: Uint8Array[]
  problems: Problem[]
  documents: number
  links: number
  unresolved: number
}

async function printer({ format, colour, terminal }: LinksTaskOptions): Promise<(links: Link[]) => Iterable<string>> {
  if (format === 'csv') {
    const { linksAsCsv } = await import('./formats/links-csv.js')
    return (links) => linksAsCsv(links, terminal)
  }
  return format === 'jsonl' ? linksAsJsonLines : (links) => linksAsText(links, painter(colour))
}

/** Links are printed in the thread that found them: bytes cross between threads far faster than objects. */
export const linksTask: Task<LinksTaskOptions, PrintedLinks> = {
  worker: 'links-worker',
  async prepare(options) {
    const print = await printer(options)
    return (batch) => {
      const chunks = new Chunks()
      const result: PrintedLinks = { chunks: [], problems: [], documents: 0, links: 0, unresolved: 0 }
      for (const job of batch) {
        const { links, problems } = linksOfJob(job, options)
        chunks.add(print(links))
        for (const problem of problems) result.problems.push(problem)
        for (const { target } of links) if (target === null) result.unresolved++
        result.links += links.length
        if (!isProblem(job)) result.documents++
      }
      return { ...result, chunks: chunks.finish() }
    }
  },
}
