// Cuts any text into the pieces of a URI, and finds all of its faults, where `validate` stops at the first.
import { type Fault, validate } from '../src/index.js'
import { split, splitAuthority } from '../src/uri/components.js'
import { CHECKS, type ComponentName } from '../src/uri/grammar.js'

export interface Piece {
  readonly name: Exclude<ComponentName, 'userinfo'> | 'user' | 'password' | 'parameter' | 'delimiter'
  readonly text: string
  readonly start: number
}

/** Mends each fault in turn to find the next. An IP literal is wrong as a whole, so it has only one. */
function faultsOf(name: ComponentName, value: string): Fault[] {
  const faults: Fault[] = []
  let text = value
  for (let fault = CHECKS[name](text, true); fault !== undefined; fault = CHECKS[name](text, true)) {
    faults.push(fault)
    if (fault.code === 'invalid-ip-address') break
    const [character = ''] = text.slice(fault.index, fault.index + 2)
    // Neither a hexadecimal digit, which could complete an escape, nor a delimiter.
    const filler = (name === 'port' ? '0' : 'z').repeat(character.length)
    text = text.slice(0, fault.index) + filler + text.slice(fault.index + filler.length)
  }
  return faults
}

/** The pieces join up to `text` exactly. Faults are keyed by their index in it. */
export function dissect(text: string): { pieces: Piece[]; faults: Map<number, Fault> } {
  const pieces: Piece[] = []
  const faults = new Map<number, Fault>()
  let start = 0

  function add(name: Piece['name'], text: string): void {
    pieces.push({ name, text, start })
    start += text.length
  }

  function component(name: ComponentName, before: string, value: string | undefined, after = ''): void {
    if (value === undefined) return
    if (before !== '') add('delimiter', before)
    for (const fault of faultsOf(name, value)) faults.set(start + fault.index, fault)
    if (name === 'userinfo') {
      const [user = '', password] = value.split(/:(.*)/s)
      add('user', user)
      if (password !== undefined) {
        add('delimiter', ':')
        add('password', password)
      }
    } else if (name === 'path') {
      for (const part of value.match(/;[^;/]*|[^;]+/g) ?? []) add(part[0] === ';' ? 'parameter' : 'path', part)
    } else if (name === 'query') {
      for (const part of value.split(/(&)/)) add(part === '&' ? 'delimiter' : 'query', part)
    } else add(name, value)
    if (after !== '') add('delimiter', after)
  }

  const first = validate(text)
  if (first !== undefined) faults.set(first.index, first)
  const { scheme, authority, path, query, fragment } = split(text)
  component('scheme', '', scheme, ':')
  if (authority !== undefined) {
    const { userinfo, host, port } = splitAuthority(authority)
    add('delimiter', '//')
    component('userinfo', '', userinfo, '@')
    component('host', '', host)
    component('port', ':', port)
  }
  component('path', '', path)
  component('query', '?', query)
  component('fragment', '#', fragment)
  return { pieces, faults }
}
