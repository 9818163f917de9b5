import { parse as parseDomain } from 'tldts'
import { isIpv6Address } from '../syntax/ip.js'
import { tryParse, type Url } from '../whatwg/index.js'

/**
 * - `local`: localhost or an IP address.
 * - `domain`: under a public suffix, or one that is reserved for private use.
 * - `label`: a single label, perhaps after `www.`.
 * - `unlisted`: dotted, but under no known suffix, as `node.js` is.
 */
export type HostKind = 'local' | 'domain' | 'label' | 'unlisted'

/** Typed text, read as an authority and what follows it. */
export interface TypedAddress {
  readonly kind: HostKind
  /** In ASCII and lower case. */
  readonly host: string
  /** With its colon, as `credentials` is with its `@`. */
  readonly port: string
  readonly credentials: string
  /** The path, query and fragment as typed. */
  readonly rest: string
  /** Whether a prefix such as `www.` could be missing. */
  readonly bare: boolean
}

/** RFC 6761, RFC 6762 and its Appendix G, and ICANN's `.internal`. */
const PRIVATE_USE = /\.(?:test|example|invalid|local|internal|intranet|private|corp|home|lan)$/
const PARTS = /^((?:[^/\\?#]*@)?)(\[[^\]]*\]|[^:/\\?#]*)((?::\d*)?)([/\\?#].*)?$/s
const NAME = /^[\w-]+(?:\.[\w-]+)*\.?$/

function kindOf(typed: string, { hostname }: Url): HostKind | undefined {
  if (hostname.startsWith('[') || /(?:^|\.)localhost\.?$/.test(hostname)) return 'local'
  // The URL parser takes `42` and `3.14` for addresses; a person does not.
  if (/^[\d.]+$/.test(hostname)) return typed.normalize('NFKC').split(/[.。]/).length === 4 ? 'local' : undefined
  if (!NAME.test(hostname)) return undefined
  if (!hostname.includes('.')) return 'label'
  const { isIcann } = parseDomain(hostname)
  if (isIcann || hostname.endsWith('.') || PRIVATE_USE.test(hostname)) return 'domain'
  return /^www\.[^.]+$/.test(hostname) ? 'label' : 'unlisted'
}

/** Undefined if the text cannot be a host and what follows it. */
export function readAddress(text: string): TypedAddress | undefined {
  const [whole, credentials = '', typed = '', port = '', rest = ''] =
    PARTS.exec(isIpv6Address(text) ? `[${text}]` : text) ?? []
  const url = whole === undefined || /\s/.test(credentials + typed) ? undefined : tryParse(`http://${typed}${port}`)
  const kind = url && kindOf(typed, url)
  if (url === undefined || kind === undefined) return undefined
  const bare = kind === 'domain' && parseDomain(url.hostname).domain === url.hostname
  return { kind, host: url.hostname, port, credentials, rest, bare }
}
