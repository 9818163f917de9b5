import fc from 'fast-check'
import { match } from './oracle.js'

const pieces = (list: string[], maxLength: number, separator = '') =>
  fc.array(fc.constantFrom(...list), { maxLength }).map((chosen) => chosen.join(separator))
const joined = (...parts: fc.Arbitrary<string>[]) => fc.tuple(...parts).map((chosen) => chosen.join(''))

const scheme = fc.constantFrom('http:', 'HTTP:', 'a+b.c-1:', 'urn:')
const authority = fc.constantFrom(
  '//h',
  '//h',
  '//a.b:80',
  '//',
  '//h:',
  '//u:p:q@h',
  '//@h',
  '//[::1]:8',
  '//é%41',
  '',
)
const path = pieces(
  ['a', 'bc', 'd.html', '', '.', '..', '..', '.a', '..a', 'a.', '%2E', 'a:b', 'c;p=1', '@', 'é'],
  6,
  '/',
)
const query = fc.constantFrom('', '', '?', '?q', '?a/../b?c:d', '?%20')
const fragment = fc.constantFrom('', '', '#', '#f', '#a/./b?c', '#%20')

export const bases = joined(scheme, authority, fc.oneof(joined(fc.constant('/'), path), path), query, fragment).filter(
  (text) => match(text, 'iri') !== undefined,
)

/** Mostly valid references of every form. */
export const references = fc.oneof(
  joined(path, query, fragment),
  joined(fc.constantFrom('../', '../../../', './', '/'), path, query, fragment),
  joined(fc.oneof(scheme, fc.constant('')), authority, fc.constantFrom('/', ''), path, query, fragment),
)

const awkward = fc.oneof(
  fc.constantFrom(...':/?#[]@%. \n\\|', '//', '%4', '%zz', '\ud800', '\udc00', '\ue000', '\u{10000}', '\u{1fffe}'),
  fc.string({ unit: 'binary-ascii', maxLength: 1 }),
  fc.string({ unit: 'binary', maxLength: 1 }),
)

/** References, references with one slip, and heaps of delimiters. */
export const texts = fc.oneof(
  references,
  fc.tuple(references, fc.nat(), awkward).map(([text, position, slip]) => {
    const index = position % (text.length + 1)
    return text.slice(0, index) + slip + text.slice(index)
  }),
  pieces([...':/?#[]@%a1.', '//', 'a://', '::', '%41', 'v1.'], 9),
)

const groups = pieces(['0', '1', 'a', 'fF', 'abc', 'ABCD', '00', '9', '77', 'e', '12345', 'g'], 9, ':')
const ipv4 = fc.constantFrom('1.2.3.4', '255.249.199.0', '256.1.1.1', '01.1.1.1', '1.2.3', '1.2.3.4.5')
export const ipLiterals = joined(
  fc.oneof(groups, fc.constantFrom('1:2:3:4:5:6', '1:2:3:4:5:6:7', 'v1.', 'V.', 'vF')),
  fc.constantFrom('::', '::', ':', '', ':::'),
  fc.oneof(groups, ipv4, joined(groups, fc.constantFrom(':', '::'), ipv4)),
)
