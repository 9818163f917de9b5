import { addressPanel } from './address.js'
import { anatomyPanel } from './anatomy.js'
import { documentPanel } from './document.js'
import { el, set } from './dom.js'
import { readFragment, writeFragment } from './fragment.js'
import type { Panel, Values } from './panel.js'
import { resolvePanel } from './resolve.js'

/** Results are redrawn at every key, so the text is kept to what can be drawn at once. */
const MAX_LINE = 8000
const MAX_DOCUMENT = 500_000
/** Browsers limit how often a page may change its address. */
const SAVE_DELAY_MS = 250

interface View {
  readonly panel: Panel
  readonly tab: HTMLElement
  readonly page: HTMLElement
  readonly refusal: HTMLElement
}

let saving: number | undefined

function save(panel: Panel): void {
  clearTimeout(saving)
  saving = window.setTimeout(() => writeFragment(panel), SAVE_DELAY_MS)
}

function draw({ panel, page, refusal }: View): void {
  const limit = Object.values(panel.controls)
    .map((control) => ({ length: control.value.length, max: control.type === 'textarea' ? MAX_DOCUMENT : MAX_LINE }))
    .find(({ length, max }) => length > max)?.max
  page.classList.toggle('refused', limit !== undefined)
  refusal.textContent = limit
    ? `This is over ${limit.toLocaleString('en')} characters; shorten it, or use the command line.`
    : ''
  if (limit === undefined) panel.render()
}

function fill(view: View, values: Values): void {
  for (const [name, control] of Object.entries(view.panel.controls)) {
    control.value = values[name] ?? ''
    if (control instanceof HTMLSelectElement && control.selectedIndex < 0) control.selectedIndex = 0
  }
  draw(view)
}

function show(shown: View): void {
  for (const view of views) {
    set(view.tab, { 'aria-selected': view === shown, tabindex: view === shown ? 0 : -1 })
    view.page.hidden = view !== shown
  }
}

function createView(panel: Panel, index: number): View {
  const { id } = panel
  const tab = set(el('button', panel.tab), { role: 'tab', id: `${id}-tab`, 'aria-controls': id })
  const examples = set(el('div.examples', el('span', 'Try')), { role: 'group', 'aria-label': 'Examples' })
  const refusal = set(el('p.error'), { role: 'alert' })
  const page = el('div', el('h2', panel.title), el('p.lead', panel.lead), examples, refusal, panel.body)
  const view = { panel, tab, refusal, page: set(page, { role: 'tabpanel', id, 'aria-labelledby': tab.id }) }

  for (const [label, values] of Object.entries(panel.examples)) {
    examples.appendChild(el('button', label)).addEventListener('click', () => {
      fill(view, values)
      save(panel)
    })
  }
  page.addEventListener('input', () => {
    draw(view)
    save(panel)
  })
  tab.addEventListener('click', () => {
    show(view)
    save(panel)
  })
  tab.addEventListener('keydown', (event) => {
    const next = { ArrowLeft: index - 1, ArrowRight: (index + 1) % views.length, Home: 0, End: -1 }[event.key]
    if (next === undefined || event.altKey || event.metaKey) return
    event.preventDefault()
    views.at(next)?.tab.focus()
    views.at(next)?.tab.click()
  })
  fill(view, Object.values(panel.examples)[0] ?? {})
  return view
}

function restore(): void {
  clearTimeout(saving)
  const values = readFragment()
  const named = views.find(({ panel }) => panel.id === values.panel)
  show(named ?? (views[0] as View))
  if (named && Object.keys(named.panel.controls).some((name) => name in values)) fill(named, values)
}

const views: readonly View[] = [anatomyPanel(), resolvePanel(), documentPanel(), addressPanel()].map(createView)
document.querySelector('[role=tablist]')?.append(...views.map(({ tab }) => tab))
document.querySelector('main')?.append(...views.map(({ page }) => page))
window.addEventListener('hashchange', restore)
restore()
