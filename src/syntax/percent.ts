const ESCAPES: readonly string[] = /* @__PURE__ */ Array.from(
  { length: 256 },
  (_, byte) => `%${byte.toString(16).toUpperCase().padStart(2, '0')}`,
)

/** Writes one byte as `%XX`, in upper case (RFC 3986 §2.1). */
export function escapeByte(byte: number): string {
  return ESCAPES[byte] as string
}

function escapeRun(run: string): string {
  if (run.length === 1 && run < '\x80') return escapeByte(run.charCodeAt(0))
  return encodeURIComponent(run.toWellFormed()).replace(/[!'()*~]/g, escapeRun)
}

/**
 * Writes whatever the global expression `unsafe` matches as UTF-8 escapes. A lone surrogate counts as U+FFFD.
 *
 * @example percentEncode('a é', /[^a-z]+/g) // 'a%20%C3%A9'
 */
export function percentEncode(text: string, unsafe: RegExp): string {
  return text.replace(unsafe, escapeRun)
}

/** The value of a hexadecimal digit's character code, or -1. */
export function hexValue(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30
  const lower = code | 0x20
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : -1
}

/** Undoes escapes, once. A `%` without two hexadecimal digits stays (URL Standard §1.3). */
export function percentDecodeBytes(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text)
  let length = 0
  for (let index = 0; index < bytes.length; index++) {
    let byte = bytes[index] as number
    if (byte === 0x25) {
      const escaped = (hexValue(bytes[index + 1] ?? 0) << 4) | hexValue(bytes[index + 2] ?? 0)
      if (escaped >= 0) {
        byte = escaped
        index += 2
      }
    }
    bytes[length++] = byte
  }
  return bytes.subarray(0, length)
}

/** As {@link percentDecodeBytes}, read as UTF-8; bytes that are not UTF-8 become U+FFFD. */
export function percentDecode(text: string): string {
  return text.includes('%') ? new TextDecoder('utf-8', { ignoreBOM: true }).decode(percentDecodeBytes(text)) : text
}
