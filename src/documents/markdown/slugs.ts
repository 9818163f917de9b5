import GithubSlugger from 'github-slugger'
import type { Heading } from './headings.js'

export type Slugs = 'github' | 'mdbook' | 'mkdocs' | 'vitepress'

/** The ids that GitHub gives to a document's headings. */
export function githubSlugs(headings: readonly Heading[]): string[] {
  const slugger = new GithubSlugger()
  return headings.map(({ text }) => slugger.slug(text)).filter((slug) => slug !== '')
}

/** The ids of a footnote and of its first call. GitHub finds an id with or without its `user-content-` prefix. */
export function footnoteIds(label: string): string[] {
  const name = label.toLowerCase()
  return [`fn-${name}`, `fnref-${name}`].flatMap((id) => [id, `user-content-${id}`])
}
