import { scanHtml } from '../html/scanner.js'
import { type Layer, rootOffset, verbatim } from '../layer.js'
import type { Scan, Scope } from '../scan.js'
import { readBlocks } from './blocks.js'
import { type Heading, readHeading } from './headings.js'
import { MAY_REFER, readSpans, type Span } from './inline.js'
import { footnoteIds, githubSlugs } from './slugs.js'
import { addRange, joined, type Ranges } from './text.js'

export interface MarkdownOptions {
  /** Reads JSX, `{expressions}` and `import` lines in place of HTML blocks and indented code. */
  mdx?: boolean
}

function addReferences(content: Layer, spans: readonly Span[], scan: Scan, scope: Scope): void {
  const { references } = scan
  const first = references.length
  const html: Ranges = []
  for (const span of spans) {
    if (span.type === 'html') {
      const { ranges } = span
      for (let at = 0; at < ranges.length; at += 2) addRange(html, ranges[at] as number, ranges[at + 1] as number)
    } else if ('destination' in span && span.destination !== undefined) {
      references.push({ kind: span.type, value: span.destination, scope })
    }
  }
  if (html.length === 0) return
  // A paragraph's tags are read together, because `<svg>` changes the meaning of those after it.
  scanHtml(joined(content, html, 'markdown-html'), scan, scope)
  const ordered = references.splice(first).sort((a, b) => rootOffset(a.value, 0) - rootOffset(b.value, 0))
  for (const reference of ordered) references.push(reference)
}

/** Adds a document's references, and its HTML and footnote ids, to `scan`. Returns its headings, not yet slugged. */
export function readMarkdown(document: Layer, scan: Scan, { mdx = false }: MarkdownOptions = {}): Heading[] {
  const scope: Scope = { base: undefined, parent: undefined }
  const outline = readBlocks(document, mdx, scan.faults)
  const headings: Heading[] = []
  const footnotes = new Map<string, number>()
  for (const { type, content } of outline.blocks) {
    if (type === 'definition') scan.references.push({ kind: type, value: content, scope })
    else if (type === 'html') scanHtml(content, scan, scope)
    else if (type === 'heading' || MAY_REFER.test(content.text)) {
      const trimmed = verbatim(content, 0, content.text.trimEnd(), 'none')
      const spans = readSpans(trimmed, outline, mdx)
      addReferences(trimmed, spans, scan, scope)
      for (const span of spans) {
        if (span.type !== 'footnote' || footnotes.has(span.label)) continue
        footnotes.set(span.label, footnotes.size + 1)
        scan.anchors.push(...footnoteIds(span.label))
      }
      if (type === 'heading') headings.push(readHeading(trimmed.text, spans, footnotes))
    }
  }
  return headings
}

/** Finds the references and anchors in CommonMark with GitHub's extensions, or in MDX. */
export function scanMarkdown(document: Layer, scan: Scan, options?: MarkdownOptions): void {
  for (const slug of githubSlugs(readMarkdown(document, scan, options))) scan.anchors.push(slug)
}
