import { type Components, split } from '../uri/components.js'
import type { Explanation, Trace } from '../uri/explanation.js'
import { Recorder, type Sections } from '../uri/recorder.js'
import { C0_CONTROL_SET, legacyEncoding, PATH_SET } from './encode.js'
import { parseUrl } from './parser.js'
import { hasOpaquePath, serialize, type UrlRecord } from './record.js'
import { orThrow, type ParseOptions, parseBase, toText } from './resolve.js'
import { strip } from './text.js'
import type { Url } from './url.js'

const SECTIONS: Sections = { recompose: 'URL Standard §4.5', otherwise: 'URL Standard §4.4' }

function componentsOf({ scheme, credentials, host, port, path, query, fragment }: UrlRecord): Components {
  return {
    scheme,
    authority: host === undefined ? undefined : credentials + host + port,
    path,
    query: query === '' ? undefined : query.slice(1),
    fragment: fragment === '' ? undefined : fragment.slice(1),
  }
}

/** Reports each component that the parser spelt differently: by case, escapes, IDNA or a default port. */
function traceSpelling(reference: string, url: UrlRecord, trace: Trace): void {
  const text = strip(reference)
  const written = split(url.special ? text.replace(/^[^?#]*/, (head) => head.replaceAll('\\', '/')) : text)
  const pathSet = hasOpaquePath(url) ? C0_CONTROL_SET : PATH_SET
  const serialized = { ...componentsOf(url), path: pathSet.encode(written.path) }
  // What stands before a colon is not always a scheme to this parser.
  if (written.scheme !== url.scheme && written.scheme?.toLowerCase() === url.scheme) trace.step('normalize', 'scheme')
  for (const name of ['authority', 'path', 'query', 'fragment'] as const) {
    if (written[name] !== undefined && written[name] !== serialized[name]) trace.step('normalize', name)
  }
}

/**
 * Resolves as `resolve` does, and returns each step and the source of each component (URL Standard §4.4).
 *
 * @example explain('\\g', 'http://a/b/c').form // 'absolute-path'
 */
export function explain(reference: string, base: string | Url, options?: ParseOptions): Explanation {
  const baseUrl = parseBase(base).url
  const text = toText(reference)
  const recorder = new Recorder('whatwg', SECTIONS)
  const url = orThrow(parseUrl(text, baseUrl, legacyEncoding(options?.encoding), recorder), text)
  traceSpelling(text, url, recorder)
  const texts = { reference: text, base: toText(base), target: serialize(url) }
  return recorder.finish(texts, componentsOf(baseUrl), componentsOf(url))
}
