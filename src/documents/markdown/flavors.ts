import { slug as githubSlug } from 'github-slugger'

export type Slugs = 'github' | 'mdbook' | 'mkdocs' | 'vitepress'

/** How one version or configuration of a generator makes an id from a heading. */
export interface Reading {
  readonly slug: (text: string) => string
  /** Rewrites Markdown, outside code and link destinations, into what the generator sees. */
  readonly prose?: (source: string) => string
  /** Whether braces that give no id stay part of the heading. */
  readonly keepsBraces?: true
}

/** What a generator's Markdown adds to CommonMark, as far as links and anchors depend on it. */
export interface Flavor {
  /** Its configuration is not read, so the id of every reading is an anchor. */
  readonly readings: readonly Reading[]
  /** The ids of a footnote and of its nth call. */
  readonly footnoteIds: (label: string, call: number) => string[]
  /** Where attribute lists count. `spaced` is `anywhere`, except that a heading's own must follow a space. */
  readonly attributes?: 'heading' | 'anywhere' | 'spaced'
  /** What is replaced by the text of another file. */
  readonly include?: RegExp
  /** Python-Markdown's admonitions, `#heading` with no space, and numbering of repeated ids. */
  readonly python?: true
}

/** Which names are emoji is not known here, so each flavor is read with and without them. */
const withoutEmoji = (source: string): string => source.replace(/:(?:[a-z][\w+-]*|[+-]1|100):/g, '')

/** VitePress hands character references to Vue undecoded. */
const withLiteralEntities = (source: string): string => source.replace(/(?<!\\)&(?=#?\w+;)/g, '\\&')

/** Smart punctuation turns a run of hyphens into dashes, which no id keeps. */
const withDashes = (source: string): string => source.replace(/(?<!\\)--+/g, '–')

function mdbookSlug(text: string): string {
  return text
    .trim()
    .replace(/[^\p{Alphabetic}\p{N}\p{White_Space}_-]/gu, '')
    .replace(/\p{White_Space}/gu, '-')
}

function mkdocsSlug(text: string): string {
  const ascii = text.normalize('NFKD').replace(/[^\w \t\r\n-]/g, '')
  return ascii
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, '-')
}

function vitepressSlug(text: string): string {
  const plain = text.normalize('NFKD').replace(/[\u0300-\u036f]|[^ -\uffff]/g, '')
  const words = plain.split(/[\s!-/:-@[-`{-~‘’“”]+/).filter((word) => word !== '')
  return words.join('-').replace(/^\d/, '_$&').toLowerCase()
}

export const FLAVORS: Readonly<Record<Slugs, Flavor>> = {
  github: {
    readings: [{ slug: githubSlug }],
    footnoteIds(label, call) {
      const name = label.toLowerCase()
      return call === 1 ? [`fn-${name}`, `fnref-${name}`] : [`fnref-${name}-${call}`]
    },
  },
  mdbook: {
    readings: [
      { slug: (text) => mdbookSlug(text.toLowerCase()), prose: withDashes },
      // Version 0.4 lowers only ASCII letters, and has smart punctuation off.
      { slug: (text) => mdbookSlug(text.replace(/[A-Z]+/g, (letters) => letters.toLowerCase())) },
    ],
    footnoteIds: (label, call) => [`footnote-${label}`, `fr-${label}-${call}`],
    attributes: 'heading',
    include: /(?<!\\)\{\{\s*#(?:rustdoc_)?include\s/,
  },
  mkdocs: {
    readings: [
      { slug: mkdocsSlug, keepsBraces: true },
      { slug: mkdocsSlug, prose: withoutEmoji },
    ],
    footnoteIds: (label, call) => [`fn:${label}`, `fnref${call === 1 ? '' : call}:${label}`],
    attributes: 'spaced',
    // Snippets, the macros and include-markdown plug-ins, and mkdocstrings.
    include: /^-+8<-+(?:\s|$)|\{%-?\s*include|^::: \w/m,
    python: true,
  },
  vitepress: {
    readings: [
      { slug: vitepressSlug, prose: (source) => withoutEmoji(withLiteralEntities(source)) },
      { slug: vitepressSlug, prose: withLiteralEntities },
    ],
    footnoteIds: () => [],
    attributes: 'anywhere',
    include: /<!--\s*@include:/,
  },
}
