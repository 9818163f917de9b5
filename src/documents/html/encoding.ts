import { isomorphicDecode, isomorphicEncode } from '@exodus/bytes/encoding.js'
import sniffHtmlEncoding from 'html-encoding-sniffer'

const PRESCAN_BYTES = 1024
const CONTENT = /content\s*=\s*(?:"[^"]*"|'[^']*'|[^\s>]*)/gi
const EMPTY_CHARSET = /charset(?=[\s=]*["']?$)/i

/** The name of a page's encoding (HTML §13.2.3.2), given the label that the transport sent, if any. */
export function htmlEncoding(bytes: Uint8Array, label: string | undefined): string {
  const options = { transportLayerEncodingLabel: label, defaultEncoding: 'UTF-8' }
  try {
    return sniffHtmlEncoding(bytes, options)
  } catch {
    // The library reads past the end of a `content` that ends in "charset" or "charset=", which declares nothing.
    const head = isomorphicDecode(bytes.subarray(0, PRESCAN_BYTES))
    const harmless = head.replace(CONTENT, (content) => content.replace(EMPTY_CHARSET, '-------'))
    return sniffHtmlEncoding(isomorphicEncode(harmless), options)
  }
}
