import { rfc1630, rfc1808, rfc2396 } from '../src/historic/index.js'
import { type ExplainedComponent, type Explanation, explain, UriError } from '../src/index.js'
import * as whatwg from '../src/whatwg/index.js'
import { code, el, field, section, set, textControl, visible } from './dom.js'
import { attempt, type Panel } from './panel.js'

const DIALECTS = [
  { id: 'rfc3986', name: 'RFC 3986', note: '2005', explain },
  { id: 'whatwg', name: 'WHATWG', note: 'browsers', explain: whatwg.explain },
  { id: 'rfc2396', name: 'RFC 2396', note: '1998', explain: rfc2396.explain },
  { id: 'rfc1808', name: 'RFC 1808', note: '1995', explain: rfc1808.explain },
  { id: 'rfc1630', name: 'RFC 1630', note: '1994', explain: rfc1630.explain },
] as const

type Outcome = Explanation | UriError

const ORIGINS: Readonly<Record<ExplainedComponent['source'], string>> = {
  supplied: 'from the reference',
  replaced: 'from the reference',
  inherited: 'from the base',
  merged: 'merged',
  dropped: 'dropped',
  absent: 'absent',
}

const targetOf = (outcome: Outcome): string | undefined => (outcome instanceof UriError ? undefined : outcome.target)

/** Marks what lies between the start and the end that the two share. Where `text` only lacks something, that is empty. */
function markDifference(text: string, other: string): HTMLElement {
  const [ours, theirs] = [[...text], [...other]]
  const shortest = Math.min(ours.length, theirs.length)
  let start = 0
  let end = 0
  while (start < shortest && ours[start] === theirs[start]) start++
  while (start + end < shortest && ours.at(-1 - end) === theirs.at(-1 - end)) end++
  const slice = (from: number, to?: number): string => visible(ours.slice(from, to).join(''))
  return el('code', slice(0, start), el('mark', slice(start, ours.length - end)), slice(ours.length - end))
}

function dialectRow({ name, note }: (typeof DIALECTS)[number], outcome: Outcome, chosen: Outcome): HTMLElement {
  const other = targetOf(chosen)
  const differs = targetOf(outcome) !== other
  const target =
    outcome instanceof UriError
      ? el('span.muted', `Refused: ${outcome.reason}`)
      : differs && other !== undefined
        ? markDifference(outcome.target, other)
        : code(outcome.target)
  const badge = differs
    ? el('span.badge.differs', 'differs')
    : el('span.badge', outcome === chosen ? 'explained' : 'same')
  return el('li', el('b', name, ' ', el('small', note)), target, badge)
}

function drawTarget(outcome: Outcome): HTMLElement {
  if (outcome instanceof UriError) {
    const { input, index, message } = outcome
    const [character = ''] = input.slice(index)
    const [before, after] = [input.slice(0, index), input.slice(index + character.length)]
    const place = el('code', visible(before), el('mark.bad', visible(character)), visible(after))
    return el('div.card', el('p.target', place), el('p.error', message))
  }
  const pieces = outcome.components
    .filter(({ source }) => source !== 'absent')
    .map(({ name, value, base, source }) =>
      el(
        `span.piece.${name}.${source}`,
        el('code', visible(value ?? base ?? '')),
        el('small', `${name} · ${ORIGINS[source]}`),
      ),
    )
  return el('div.card', el('p.target', code(outcome.target)), el('div.pieces.origins', ...pieces))
}

function drawSteps(outcome: Outcome): HTMLElement {
  if (outcome instanceof UriError) return el('p.muted', 'This dialect takes no step. Choose one that gives a target.')
  const items = outcome.steps.map(({ description, section }) =>
    el('li', visible(description), ' ', el('small', section)),
  )
  return el('ol.steps', ...items)
}

export function resolvePanel(): Panel {
  const reference = textControl('input')
  const base = textControl('input')
  const dialect = document.createElement('select')
  dialect.append(...DIALECTS.map(({ id, name }) => new Option(name, id)))
  const target = set(el('div.result'), { role: 'status' })
  const details = el('div.columns.result')

  function render(): void {
    const outcomes = DIALECTS.map(({ explain }) => attempt(() => explain(reference.value, base.value)))
    const chosen = outcomes[dialect.selectedIndex] as Outcome
    const rows = DIALECTS.map((each, index) => dialectRow(each, outcomes[index] as Outcome, chosen))
    target.replaceChildren(drawTarget(chosen))
    details.replaceChildren(
      section('Steps', drawSteps(chosen)),
      section('In five dialects', el('ul.dialects', ...rows)),
    )
  }

  const guide = 'https://example.com/docs/guide;v=2?lang=en'
  return {
    id: 'resolve',
    tab: 'Resolve',
    title: 'A reference means nothing without its base',
    lead: 'The reference gives what it has and the base gives the rest. Five specifications differ on how.',
    controls: { reference, base, dialect },
    examples: {
      'One .. too many': { reference: '../../img/logo.png#dark', base: guide },
      'Only a query': { reference: '?lang=ko', base: guide },
      'Only parameters': { reference: ';v=3', base: guide },
      'Same scheme': { reference: 'https:faq', base: guide },
      Backslashes: { reference: '\\\\evil.example\\a', base: guide, dialect: 'whatwg' },
      'Escaped dots': { reference: '%2e%2e/admin', base: guide },
    },
    body: el(
      'div',
      el('div.fields', field('Reference', reference), field('Base', base), field('Dialect', dialect)),
      target,
      details,
    ),
    render,
  }
}
