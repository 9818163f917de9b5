import { parentOf } from '../move/path-map.js'
import type { FolderEdge, OrphanFinding } from './finding.js'
import type { CheckedDocument } from './task.js'

/** Where a visitor or a server starts, and files that are no part of the site. */
const ENTRY_POINTS =
  /^(?:_redirects|_headers|404\.html|CNAME|favicon\.ico|robots\.txt|sitemap[^/]*|README\.md|SUMMARY\.md|basepoint\.config\.json)$|(?:^|\/)\./

/** Which files are linked to, and how many links run between folders. */
export class LinkGraph {
  readonly #reached = new Set<string>()
  readonly #edges = new Map<string, FolderEdge>()

  add(document: string, reaches: CheckedDocument['reaches']): void {
    const from = parentOf(document)
    for (const { path, links, found } of reaches) {
      if (path === document) continue
      this.#reached.add(path)
      const to = parentOf(path)
      const edge = this.#edges.get(`${from}\0${to}`) ?? { from, to, links: 0, broken: 0 }
      edge.links += links
      if (!found) edge.broken += links
      this.#edges.set(`${from}\0${to}`, edge)
    }
  }

  edges(): FolderEdge[] {
    return [...this.#edges.values()]
  }

  orphans(files: readonly string[], home: string | undefined): OrphanFinding[] {
    return files
      .filter((file) => !this.#reached.has(file) && file !== home && !ENTRY_POINTS.test(file))
      .map((document) => ({ document, severity: 'warning', code: 'orphan', problem: 'nothing links to this file' }))
  }
}
