import type { Slugs } from '../documents/markdown/flavors.js'

/** How a generator turns Markdown files into pages. Paths are relative to its source folder. */
export interface Generator {
  /** What may stand in a link in place of `.md`. */
  readonly pageSuffixes: readonly string[]
  /** The files that become a folder's page. */
  readonly indexPages: readonly string[]
  /** Pages that it makes from no file. */
  readonly generated: readonly string[]
  /** A folder whose files it serves from the root. */
  readonly publicFolder?: string
  /** Whether `x.md` is served as `x/`, so that a link which it does not rewrite starts one folder deeper. */
  readonly directoryUrls?: true
}

export const GENERATORS: Readonly<Record<Slugs, Generator>> = {
  github: { pageSuffixes: [], indexPages: ['README.md', 'Readme.md', 'readme.md'], generated: [] },
  mdbook: {
    pageSuffixes: ['.html'],
    indexPages: ['index.md', 'README.md', 'Readme.md', 'readme.md'],
    generated: ['', 'index.html', 'print.html', 'toc.html', '404.html'],
  },
  mkdocs: {
    pageSuffixes: ['/', '', '.html'],
    indexPages: ['index.md', 'README.md'],
    generated: ['404.html', 'sitemap.xml', 'sitemap.xml.gz'],
    directoryUrls: true,
  },
  vitepress: { pageSuffixes: ['.html', ''], indexPages: ['index.md'], generated: ['404.html'], publicFolder: 'public' },
}
