import { DEFAULT_BASE } from '../src/documents/bases.js'
import { type DocumentFormat, extractLinks, type Link, type Problem } from '../src/documents/index.js'
import { type BaseSource, selectBase, UriError } from '../src/index.js'
import * as whatwg from '../src/whatwg/index.js'
import { DOCUMENT_EXAMPLES } from './document-examples.js'
import { code, count, el, section, set, textControl } from './dom.js'
import { attempt, type Panel } from './panel.js'

const FORMATS = { html: 'HTML', css: 'CSS', markdown: 'Markdown', xml: 'XML' }
const MAX_LISTED = 200

/** RFC 3986 §5.1.1 to §5.1.4, in order of precedence. */
const LAYERS = [
  ['embedded', 'Embedded', 'in the document'],
  ['encapsulating', 'Encapsulating', 'a message or archive around it'],
  ['retrieval', 'Retrieval', 'where it came from'],
  ['default', 'Default', 'the last resort'],
] as const

function highlight(text: string, links: readonly Link[]): DocumentFragment {
  const marked = new DocumentFragment()
  let done = 0
  for (const { span, baseSource, target } of links) {
    // Several links can come from one entity.
    if (span.start < done) continue
    const mark = el(`mark.${target === null ? 'unresolved' : baseSource}`, text.slice(span.start, span.end))
    marked.append(text.slice(done, span.start), mark)
    done = span.end
  }
  // A last empty line has no height without this.
  marked.append(`${text.slice(done)}\n`)
  return marked
}

function linkRow({ line, column, kind, reference, baseSource, target, problem }: Link): HTMLElement {
  const outcome = target === null ? el('span.error', problem) : code(target)
  return el(
    'li',
    el('small', `${line}:${column} ${kind}`),
    code(reference),
    outcome,
    el(`span.badge.${baseSource}`, baseSource),
  )
}

function problemRow({ line, message }: Pick<Problem, 'line' | 'message'>): HTMLElement {
  return el('p.error', line === undefined ? message : `Line ${line}: ${message}`)
}

export function documentPanel(): Panel {
  const text = set(textControl('textarea'), { 'aria-label': 'Document' })
  const format = set(document.createElement('select'), { 'aria-label': 'Format' })
  format.append(...Object.entries(FORMATS).map(([id, name]) => new Option(name, id)))
  const inputs = {
    encapsulating: set(textControl('input'), { placeholder: 'none' }),
    retrieval: set(textControl('input'), { placeholder: 'none' }),
    default: set(textControl('input'), { placeholder: DEFAULT_BASE }),
  }
  const embedded = el('output')
  const backdrop = set(el('pre.result'), { 'aria-hidden': true })
  const result = el('div.result')
  const layers = LAYERS.map(([source, name, note]) => {
    const badge = el('span.badge')
    const control = set(source === 'embedded' ? embedded : inputs[source], { 'aria-label': `${name} base` })
    return { source, badge, row: el(`li.${source}`, el('div', el('b', name, ' ', el('small', note)), badge), control) }
  })

  function render(): void {
    const url = inputs.retrieval.value || undefined
    const encapsulating = inputs.encapsulating.value === '' ? [] : [inputs.encapsulating.value]
    const defaultBase = inputs.default.value || DEFAULT_BASE
    const found = attempt(() =>
      extractLinks(text.value, { format: format.value as DocumentFormat, url, encapsulating, defaultBase }),
    )
    const { links, problems } = found instanceof UriError ? { links: [], problems: [found] } : found
    const outer = attempt(() =>
      selectBase({ encapsulating, retrieval: url, default: defaultBase }, { resolve: whatwg.resolve }),
    )
    const declared = new Set(links.filter(({ baseSource }) => baseSource === 'embedded').map(({ base }) => base))
    const isDeclarationRefused = problems.some((problem) => problem.code === 'unusable-base' && 'line' in problem)

    function standing(source: BaseSource): string {
      if (source === 'embedded') return isDeclarationRefused ? 'passed over' : 'not given'
      if (source !== 'default' && inputs[source].value === '') return 'not given'
      if (outer instanceof UriError || outer.passedOver.some((each) => each.source === source)) return 'passed over'
      return links.length === 0 ? 'no links' : 'outranked'
    }

    for (const { source, badge, row } of layers) {
      const won = links.filter(({ baseSource }) => baseSource === source).length
      row.classList.toggle('won', won > 0)
      badge.textContent = won > 0 ? `wins for ${count(won, 'link')}` : standing(source)
    }
    const bases = [...declared].slice(0, MAX_LISTED).map(code)
    embedded.replaceChildren(
      ...(bases.length > 0 ? bases : [el('span.muted', 'No link is under a <base> or xml:base.')]),
    )
    backdrop.replaceChildren(highlight(text.value, links))
    result.replaceChildren(
      ...problems.slice(0, MAX_LISTED).map(problemRow),
      section(
        count(links.length, 'link') +
          (links.length > MAX_LISTED ? `, of which the first ${MAX_LISTED} are listed` : ''),
        el('ul.links', ...links.slice(0, MAX_LISTED).map(linkRow)),
      ),
    )
  }

  const editor = section('Document', format, el('div.editor', el('div', backdrop, text)))
  editor.classList.add('source')
  return {
    id: 'document',
    tab: 'Document',
    title: 'Which base wins?',
    lead: 'Four layers can give a document its base, and the innermost wins. Links resolve as in a browser.',
    controls: { format, ...inputs, text },
    examples: DOCUMENT_EXAMPLES,
    body: el(
      'div',
      el('div.columns', editor, section('Base layers', el('ol.layers', ...layers.map(({ row }) => row)))),
      result,
    ),
    render,
  }
}
