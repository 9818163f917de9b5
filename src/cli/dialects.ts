import type { Dialect } from '../documents/dialects.js'
import type { Explanation } from '../uri/explanation.js'

export const DIALECTS = ['whatwg', 'rfc3986', 'rfc2396', 'rfc1808', 'rfc1630'] as const satisfies readonly Dialect[]
/** Those that can also parse, relativize and normalize. */
export const CURRENT_DIALECTS = ['rfc3986', 'whatwg'] as const
export type CurrentDialect = (typeof CURRENT_DIALECTS)[number]

interface Resolution {
  resolve(reference: string, base: string): string
  explain(reference: string, base: string): Explanation
}

export function loadCurrent(
  dialect: CurrentDialect,
): Promise<typeof import('../index.js') | typeof import('../whatwg/index.js')> {
  return dialect === 'whatwg' ? import('../whatwg/index.js') : import('../index.js')
}

export async function loadDialect(dialect: Dialect): Promise<Resolution> {
  if (dialect === 'whatwg' || dialect === 'rfc3986') return loadCurrent(dialect)
  return (await import('../historic/index.js'))[dialect]
}
