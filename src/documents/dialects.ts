import { rfc1630, rfc1808, rfc2396 } from '../historic/index.js'
import { resolver as rfc3986 } from '../uri/resolve.js'
import { resolver as whatwg } from '../whatwg/index.js'

export type Resolver = (reference: string) => string

/** Each dialect's fixed-base resolver. Only browsers let the document's encoding into a URL. */
export const DIALECTS = {
  whatwg: (base: string, encoding?: string): Resolver => whatwg(base, encoding === 'UTF-8' ? undefined : { encoding }),
  rfc3986: (base: string): Resolver => rfc3986(base),
  rfc2396: (base: string): Resolver => rfc2396.resolver(base),
  rfc1808: (base: string): Resolver => rfc1808.resolver(base),
  rfc1630: (base: string): Resolver => rfc1630.resolver(base),
} as const satisfies Record<string, (base: string, encoding?: string) => Resolver>

export type Dialect = keyof typeof DIALECTS
