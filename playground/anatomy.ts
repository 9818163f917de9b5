import {
  decode,
  type Fault,
  isIri,
  isUriReference,
  type Pair,
  pathSegments,
  queryPairs,
  repair,
  UriError,
} from '../src/index.js'
import * as whatwg from '../src/whatwg/index.js'
import { code, count, el, field, section, set, textControl, visible } from './dom.js'
import { attempt, type Panel } from './panel.js'
import { dissect, type Piece } from './pieces.js'

/** One piece above its name. Each bad character carries the number of its reason. */
function drawPiece({ name, text, start }: Piece, numberAt: (index: number) => number | undefined): HTMLElement {
  const written = el('code')
  let index = start
  for (const character of text) {
    const number = numberAt(index)
    written.append(number ? set(el('mark.bad', visible(character)), { 'data-number': number }) : visible(character))
    index += character.length
  }
  const label = name === 'query' && text.includes('=') ? 'query pair' : name
  return el(`span.piece.${name}`, written, name !== 'delimiter' && el('small', text === '' ? `empty ${label}` : label))
}

function verdict(text: string, faults: number): HTMLElement {
  if (faults > 0) return el('span.badge.bad', count(faults, 'fault'))
  const kind = isUriReference(text) ? 'URI' : 'IRI'
  return el('span.badge.good', isIri(text) ? `A valid ${kind}` : `A valid relative ${kind} reference`)
}

const row = (term: string, ...value: (Node | string)[]): HTMLElement => el('div', el('dt', term), el('dd', ...value))

function pairRow(term: string, { name, value }: Pair): HTMLElement {
  return value === undefined
    ? row(term, code(name), el('i.muted', ' has no value'))
    : row(term, code(name), ' = ', code(value))
}

function decoded(text: string, pieces: readonly Piece[]): HTMLElement {
  const fragment = pieces.find(({ name }) => name === 'fragment')
  return el(
    'dl.decoded',
    ...pathSegments(text).flatMap(({ name, params }, index) => [
      row(`Segment ${index + 1}`, code(name)),
      ...params.map((pair) => pairRow('Its parameter', pair)),
    ]),
    ...queryPairs(text).map((pair) => pairRow('Query pair', pair)),
    fragment && row('Fragment', code(decode(fragment.text))),
  )
}

function readings(text: string): HTMLElement {
  const outcome = (result: string | UriError): HTMLElement =>
    result instanceof UriError
      ? el('span.muted', `Refused: ${result.reason}`)
      : result === text
        ? el('i.muted', 'unchanged')
        : code(result)
  return el(
    'dl',
    row('Repaired', outcome(attempt(() => repair(text)))),
    row('In a browser', outcome(attempt(() => whatwg.parse(text).href))),
  )
}

export function anatomyPanel(): Panel {
  const url = textControl('input')
  const result = el('div.result')
  const status = set(el('span'), { role: 'status' })

  function render(): void {
    const text = url.value
    const { pieces, faults } = dissect(text)
    const describe = ({ reason, section }: Fault): string => `${reason} (${section})`
    const reasons = [...new Set([...faults.values()].map(describe))]
    const numberAt = (index: number): number | undefined => {
      const fault = faults.get(index)
      return fault && reasons.indexOf(describe(fault)) + 1
    }
    status.replaceChildren(verdict(text, faults.size))
    result.replaceChildren(
      el(
        'div.card',
        el('div.pieces', ...pieces.map((piece) => drawPiece(piece, numberAt))),
        reasons.length > 0 && el('ol.reasons', ...reasons.map((reason) => el('li', reason))),
      ),
      el('div.columns', section('Decoded', decoded(text, pieces)), section('Other readings', readings(text))),
    )
  }

  return {
    id: 'parse',
    tab: 'Parse',
    title: 'The parts of a URL',
    lead: 'Delimiters cut a URL into components, and each component allows its own characters.',
    controls: { url },
    examples: {
      'Every part': { url: 'https://kim@example.com:8443/maps;zoom=4/caf%C3%A9?q=tea&open#hours' },
      'Bad characters': { url: 'https://example.com/[v2] report.pdf?off=50%&tag=a|b#one#two' },
      'Which is the host?': { url: 'https://bank.example@evil.example/login' },
      IPv6: { url: 'ldap://[2001:db8::7]:389/c=GB?objectClass?one' },
      International: { url: 'https://bücher.example/straße?q=한글' },
      'No host': { url: 'localhost:8080/admin' },
    },
    body: el('div', field('URL', url), el('p.verdict.result', status), result),
    render,
  }
}
