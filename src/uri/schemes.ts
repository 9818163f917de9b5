const DEFAULT_PORTS: ReadonlyMap<string, number> = /* @__PURE__ */ new Map([
  ['http', 80], // RFC 9110 §4.2
  ['https', 443],
  ['ws', 80], // RFC 6455 §3
  ['wss', 443],
  ['ftp', 21], // RFC 1738 §3
  ['gopher', 70],
  ['nntp', 119],
  ['telnet', 23],
  ['wais', 210],
  ['prospero', 1525],
  ['pop', 110], // RFC 2384
  ['imap', 143], // RFC 5092
  ['ldap', 389], // RFC 4516
  ['coap', 5683], // RFC 7252 §6
  ['coaps', 5684],
  ['rtsp', 554], // RFC 7826 §4.2
  ['rtsps', 322],
  ['ssh', 22], // RFC 4253 §4.1
  ['sftp', 22],
])

/**
 * The port that a URI of this scheme means when it names none (RFC 3986 §3.2.3), or `undefined` if none is known.
 *
 * @example defaultPort('HTTPS') // 443
 */
export function defaultPort(scheme: string): number | undefined {
  return DEFAULT_PORTS.get(scheme.toLowerCase())
}
