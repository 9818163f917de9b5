import { type Candidate, expand, History, type Reason } from '../src/address/index.js'
import { code, count, el, field, section, set, textControl } from './dom.js'
import type { Panel } from './panel.js'

const SEARCH = 'https://search.example/?q=%s'
const KEYS = '↑ and ↓ choose, Enter records a visit, Esc closes the list.'
const NO_CANDIDATE = 'Type an address or a word. A javascript: or data: URL is never offered.'

const SAMPLE_VISITS = {
  'https://www.example.com/tickets': 9,
  'https://example.org/docs/guide': 5,
  'https://www.rfc-editor.org/rfc/rfc3986': 4,
  'http://localhost:5173/': 3,
  'https://bücher.example/neu': 2,
}

const REASONS: Readonly<Record<Reason, string>> = {
  history: 'from history',
  'as-typed': 'as typed',
  'scheme-mended': 'scheme mended',
  'scheme-added': 'scheme added',
  'host-guessed': 'host guessed',
  search: 'search',
}

/** An editable combobox with list autocomplete, as in the ARIA Authoring Practices. */
export function addressPanel(): Panel {
  const history = new History()
  for (const [url, visits] of Object.entries(SAMPLE_VISITS))
    for (let visit = 0; visit < visits; visit++) history.add(url)

  const list = set(el('ul.candidates.result'), { role: 'listbox', id: 'candidates', 'aria-label': 'Candidates' })
  const typed = set(textControl('input'), { role: 'combobox', 'aria-autocomplete': 'list', 'aria-controls': list.id })
  const status = set(el('p.muted.result'), { role: 'status' })
  const visited = el('ul.history')
  let candidates: Candidate[] = []
  let active = 0

  function drawCandidates(): void {
    const options = candidates.map(({ url, reason }, index) => {
      const option = el('li', code(url), el(reason === 'history' ? 'span.badge.good' : 'span.badge', REASONS[reason]))
      option.addEventListener('click', () => visit(url))
      return set(option, { role: 'option', id: `candidate-${index}`, 'aria-selected': index === active })
    })
    list.replaceChildren(...options)
    list.hidden = options.length === 0
    set(typed, { 'aria-expanded': !list.hidden, 'aria-activedescendant': options[active]?.id ?? '' })
  }

  function render(): void {
    candidates = expand(typed.value, { history, search: SEARCH })
    active = 0
    drawCandidates()
    status.textContent = candidates.length === 0 ? NO_CANDIDATE : `${count(candidates.length, 'candidate')}. ${KEYS}`
    const entries = history.toJSON().entries.toSorted((a, b) => b.visits - a.visits)
    visited.replaceChildren(
      ...entries.map(({ url, visits }) => el('li', code(url), el('small', count(visits, 'visit')))),
    )
  }

  function visit(url: string): void {
    history.add(url)
    typed.value = ''
    typed.dispatchEvent(new Event('input', { bubbles: true }))
    typed.focus()
    status.textContent = 'The visit is in the history now. Nothing was opened.'
  }

  typed.addEventListener('keydown', (event) => {
    if (event.isComposing || typed.closest('.refused') !== null) return
    const chosen = candidates[active]
    if (event.key === 'ArrowDown' || event.key === 'ArrowUp') {
      event.preventDefault()
      if (chosen === undefined) return render()
      active = (active + (event.key === 'ArrowDown' ? 1 : candidates.length - 1)) % candidates.length
      drawCandidates()
    } else if (event.key === 'Escape') {
      candidates = []
      drawCandidates()
    } else if (event.key === 'Enter' && chosen !== undefined) visit(chosen.url)
  })

  return {
    id: 'address',
    tab: 'Address bar',
    title: 'What did they mean?',
    lead: 'People type less than a URL. History comes first, then guesses, each with its reason.',
    controls: { typed },
    examples: {
      'From history': { typed: 'exam' },
      'One word': { typed: 'naver' },
      'A slip': { typed: 'htp://example.net/a' },
      'Port or scheme?': { typed: 'localhost:8080/admin' },
      International: { typed: 'büch' },
      'A phrase': { typed: 'node.js' },
      'A script': { typed: 'javascript:alert(1)' },
    },
    body: el(
      'div.columns',
      el('div', field('Address', typed), list, status),
      section('Sample history, kept until you reload', visited),
    ),
    render,
  }
}
