/** Runs in the page. It makes elements only for what is in view, and users' text only ever becomes text nodes. */
export const SCRIPT = `
const GROUPS_AT_FIRST = 15
const PLACES_AT_FIRST = 5
const STEP = 100

const byId = (id) => document.getElementById(id)
const { strings, groups } = JSON.parse(byId('data').textContent)
const lowered = strings.map((text) => text.toLowerCase())
const [search, severity, kind, folder] = ['search', 'severity', 'kind', 'folder'].map(byId)
const count = (amount, noun) => amount.toLocaleString('en') + ' ' + noun + (amount === 1 ? '' : 's')
const total = (list) => list.reduce((sum, { places }) => sum + places.length, 0)

function make(tag, className, ...children) {
  const element = Object.assign(document.createElement(tag), { className })
  element.append(...children)
  return element
}

function listInSteps(parent, items, first, draw) {
  const more = make('button', 'more')
  let shown = 0
  function show(amount) {
    const elements = items.slice(shown, shown + amount).map(draw)
    shown += elements.length
    more.before(...elements)
    const left = items.length - shown
    more.textContent = 'Show ' + Math.min(left, STEP) + ' more' + (left > STEP ? ' of ' + left.toLocaleString('en') : '')
    if (left === 0) more.remove()
    return elements[0]
  }
  more.onclick = () => {
    const next = show(STEP)
    const stop = next.querySelector('summary') ?? Object.assign(next, { tabIndex: -1 })
    stop.focus()
  }
  parent.append(more)
  show(first)
}

function drawPlace([, file, before, reference, after, base, at]) {
  const place = make('div', 'place', make('code', 'file', strings[file] + at))
  if (at !== '') place.append(make('pre', '', strings[before], make('mark', '', strings[reference]), strings[after]))
  if (strings[base] !== '') place.append(make('p', '', 'Base: ', make('code', '', strings[base])))
  return place
}

function drawGroup({ severity, code, subject, problem, suggestion, places }) {
  const why = make('span', 'why', problem)
  if (suggestion !== undefined) why.append('; did you mean ', make('code', 'suggestion', suggestion))
  const amount = make('span', 'amount', code === 'orphan' ? '' : count(places.length, 'link'))
  const summary = make('summary', '', amount, make('b', severity, severity), ' ', make('code', '', subject), why)
  const details = make('details', '', summary)
  details.addEventListener('toggle', () => listInSteps(details, places, PLACES_AT_FIRST, drawPlace), { once: true })
  return details
}

function matching() {
  const wanted = search.value.trim().toLowerCase()
  const found = lowered.map((text) => text.includes(wanted))
  const chosen = folder.value
  const within = strings.map((text) => (chosen === '/' ? text === chosen : text.startsWith(chosen)))
  return groups.flatMap((group) => {
    if ((severity.value && group.severity !== severity.value) || (kind.value && group.code !== kind.value)) return []
    const whole = [group.subject, group.problem, group.suggestion].some((text) => text?.toLowerCase().includes(wanted))
    const places = group.places.filter(([home, file, before, reference, after, base]) =>
      within[home] && (whole || found[file] || found[before] || found[reference] || found[after] || found[base]))
    return places.length > 0 ? [{ ...group, places }] : []
  })
}

function update() {
  const list = matching()
  const [some, all] = [total(list), total(groups)]
  const share = (some < all ? some.toLocaleString('en') + ' of ' : '') + count(all, 'finding')
  byId('status').textContent = all === 0 ? 'No findings.' : share + ', in ' + count(list.length, 'group')
  byId('groups').replaceChildren()
  listInSteps(byId('groups'), list, GROUPS_AT_FIRST, drawGroup)
  if (list.length <= 3) for (const details of byId('groups').children) details.open = true
}

function offer(select, values, label) {
  for (const value of [...new Set(values)].sort()) select.add(new Option(label(value), value))
}

const homes = new Set(groups.flatMap(({ places }) => places.map(([home]) => strings[home])))
const withParents = (path) => [path, ...[...path.matchAll(/.[/]/g)].map(({ index }) => path.slice(0, index + 2))]
const rows = [...document.querySelectorAll('#picture button')]
offer(severity, ['error', 'warning'], (name) => name)
offer(kind, groups.map(({ code }) => code), (code) => code.replace('-', ' '))
offer(folder, [...homes].flatMap(withParents), (path) => (path === '/' ? '/ (top level only)' : path))

const offered = new Set([...folder.options].map(({ value }) => value))
for (const row of rows) {
  row.disabled = !offered.has(row.value)
  row.onclick = () => {
    byId('filters').reset()
    folder.value = row.value
    update()
    folder.focus()
  }
}
byId('filters').hidden = groups.length === 0
byId('filters').oninput = update
byId('filters').onsubmit = (event) => event.preventDefault()
byId('clear').onclick = () => {
  byId('filters').reset()
  update()
}
update()
`
