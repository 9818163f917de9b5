import { defaultPort as registeredPort } from '../uri/schemes.js'

/** URL Standard §4.2. */
export function isSpecial(scheme: string): boolean {
  return (
    scheme === 'https' ||
    scheme === 'http' ||
    scheme === 'file' ||
    scheme === 'ftp' ||
    scheme === 'wss' ||
    scheme === 'ws'
  )
}

/** Only special schemes have a default port, and `file` has none (§4.2). */
export function defaultPort(scheme: string): number | undefined {
  return isSpecial(scheme) ? registeredPort(scheme) : undefined
}

export function isAlpha(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a
}

/** The scheme that `text` starts with, in lower case, or '' if it has none (§4.4, scheme state). */
export function readScheme(text: string): string {
  // Literals compare by identity, which the many later tests of the scheme profit from.
  if (text.startsWith('http')) {
    if (text.startsWith('s:', 4)) return 'https'
    if (text.startsWith(':', 4)) return 'http'
  }
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index)
    if (isAlpha(code)) continue
    if (code === 0x3a) return text.slice(0, index).toLowerCase()
    if (index === 0 || !((code >= 0x30 && code <= 0x39) || code === 0x2b || code === 0x2d || code === 0x2e)) break
  }
  return ''
}
