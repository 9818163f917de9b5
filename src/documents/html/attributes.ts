/** How an attribute's value holds references. */
export type ValueSyntax = 'url' | 'spaces' | 'commas' | 'srcset' | 'css' | 'html' | 'refresh'

/**
 * Attribute, syntax, elements. From HTML's index of attributes and its list of obsolete features (§16.2), HTML 4.01's
 * `%URI` attributes, HTML 2.0 (RFC 1866), and the extensions of Netscape and Internet Explorer.
 */
const HTML_ATTRIBUTES: readonly (readonly [string, ValueSyntax, string])[] = [
  ['href', 'url', 'a area link'],
  ['src', 'url', 'audio bgsound embed frame iframe ilayer img input layer script source track video'],
  ['srcset', 'srcset', 'img source'],
  ['imagesrcset', 'srcset', 'link'],
  ['srcdoc', 'html', 'iframe'],
  ['content', 'refresh', 'meta'],
  ['ping', 'spaces', 'a area'],
  ['action', 'url', 'form isindex'],
  ['formaction', 'url', 'button input'],
  ['cite', 'url', 'blockquote del ins q'],
  ['poster', 'url', 'video'],
  ['data', 'url', 'object'],
  ['usemap', 'url', 'img input object'],
  ['longdesc', 'url', 'frame iframe img'],
  ['background', 'url', 'body ilayer layer table tbody td tfoot th thead tr'],
  ['lowsrc', 'url', 'img input'],
  ['dynsrc', 'url', 'img input'],
  ['manifest', 'url', 'html'],
  ['profile', 'spaces', 'head'],
  ['icon', 'url', 'command menuitem'],
  ['urn', 'url', 'a link'],
  ['classid', 'url', 'object'],
  ['codebase', 'url', 'applet object'],
  ['archive', 'spaces', 'object'],
  ['archive', 'commas', 'applet'],
  ['code', 'url', 'applet'],
  ['object', 'url', 'applet'],
  ['pluginspage', 'url', 'embed'],
  ['pluginurl', 'url', 'embed'],
]

/** On any SVG or MathML element. The presentation attributes are those that take a `url()` (SVG 2 §6.6). */
const FOREIGN_ATTRIBUTES: ReadonlyMap<string, ValueSyntax> = new Map([
  ['href', 'url'],
  ['xlink:href', 'url'],
  ...'clip-path cursor fill filter marker-end marker-mid marker-start mask stroke'
    .split(' ')
    .map((name) => [name, 'css'] as const),
])

export interface AttributeRule {
  readonly kind: string
  readonly syntax: ValueSyntax
}

const RULES = new Map<string, Map<string, AttributeRule>>()
for (const [attribute, syntax, elements] of HTML_ATTRIBUTES) {
  for (const element of elements.split(' ')) {
    const rules = RULES.get(element) ?? new Map<string, AttributeRule>()
    RULES.set(element, rules.set(attribute, { kind: `${element}[${attribute}]`, syntax }))
  }
}

export const URL_ELEMENTS: readonly string[] = [...RULES.keys()]
export const HTML_URL_ATTRIBUTES: readonly string[] = [...new Set(HTML_ATTRIBUTES.map(([name]) => name)), 'style']
export const FOREIGN_URL_ATTRIBUTES: readonly string[] = [...FOREIGN_ATTRIBUTES.keys()]

/** Whether and how an attribute holds references. `foreign` is true of SVG and MathML elements. */
export function attributeRule(element: string, attribute: string, foreign: boolean): AttributeRule | undefined {
  if (attribute === 'style') return { kind: `${element}[style]`, syntax: 'css' }
  if (!foreign) return RULES.get(element)?.get(attribute)
  const syntax = FOREIGN_ATTRIBUTES.get(attribute)
  return syntax && { kind: `${element}[${attribute}]`, syntax }
}
