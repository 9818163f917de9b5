import { attributeValue, type Element } from '../html/element.js'

/** What an element's text holds. `html` is escaped or in CDATA; the children of it and of `xhtml` are XHTML. */
export type Content = 'url' | 'html' | 'xhtml' | 'base64' | 'css'

export interface ElementRule {
  /** The element's name in a link's `kind`, with the customary prefix whichever the document uses. */
  readonly kind: string
  /** The attributes that hold a reference, each with its kind. */
  readonly attributes: Map<string, string>
  content?: (element: Element) => Content | undefined
}

/** The elements of one namespace that hold references. */
export type Vocabulary = ReadonlyMap<string, ElementRule>

/** `urls` lists elements whose text is a reference, and attributes that are one as `element@attribute`. */
function vocabulary(prefix: string, urls: string, others: Record<string, ElementRule['content']> = {}): Vocabulary {
  const rules = new Map<string, ElementRule>()
  const ruleOf = (name: string): ElementRule => {
    const rule = rules.get(name) ?? { kind: prefix + name, attributes: new Map(), content: undefined }
    rules.set(name, rule)
    return rule
  }
  for (const entry of urls.match(/\S+/g) ?? []) {
    const [name, attribute] = entry.split('@') as [string, string?]
    const rule = ruleOf(name)
    if (attribute === undefined) rule.content = () => 'url'
    else rule.attributes.set(attribute, `${rule.kind}[${attribute}]`)
  }
  for (const [names, content] of Object.entries(others)) {
    for (const name of names.split(' ')) ruleOf(name).content = content
  }
  return rules
}

const keyword = (element: Element, name: string): string | undefined =>
  attributeValue(element, name)?.text.trim().toLowerCase()

/** RFC 4287 §3.1.1 and §4.1.3; `mode` is Atom 0.3's. */
function textConstruct(element: Element): Content | undefined {
  const type = keyword(element, 'type') ?? ''
  if (!/^(?:x?html|text\/html|application\/xhtml\+xml)(?:$|[\s;])/.test(type)) return undefined
  const mode = keyword(element, 'mode')
  if (mode === 'base64') return 'base64'
  return mode === 'escaped' || !type.includes('xhtml') ? 'html' : 'xhtml'
}

const html = (): Content => 'html'
const style = (element: Element): Content | undefined =>
  (keyword(element, 'type') || 'text/css') === 'text/css' ? 'css' : undefined

/** The attributes of these three are read as in HTML. */
export const XHTML: Vocabulary = vocabulary('', '', { style })
export const SVG: Vocabulary = vocabulary('', '', { style })
export const MATHML: Vocabulary = vocabulary('', '')
/** It has attributes only. */
export const XLINK: Vocabulary = vocabulary('', '')
export const UNKNOWN: Vocabulary = vocabulary('', '')
/** Channel Definition Format, which has a `BASE` attribute of its own. */
export const CDF: Vocabulary = vocabulary('', 'CHANNEL@HREF ITEM@HREF LOGO@HREF A@HREF LOGTARGET@HREF')

const ATOM = vocabulary('', 'link@href icon logo uri url generator@uri generator@url content@src', {
  'title subtitle summary content rights tagline copyright info': textConstruct,
})
const RSS = vocabulary('', 'link url docs comments enclosure@url source@url', {
  guid: (element) =>
    (keyword(element, 'isPermaLink') ?? keyword(element, 'ispermalink')) === 'false' ? undefined : 'url',
  'description fullitem body': html,
})
/** Some indexes leave out `loc`, and crawlers read them. */
const SITEMAP = vocabulary('', 'loc sitemap')
const MEDIA_URLS = 'content@url thumbnail@url player@url embed@url license@href peerLink@href subTitle@href backLink'

/** Customary prefix, namespace names, vocabulary. Names are matched loosely, since people type them from memory. */
const NAMESPACES: readonly (readonly [string, RegExp, Vocabulary])[] = [
  ['xhtml', /^w3\.org\/1999\/xhtml$/, XHTML],
  ['svg', /^w3\.org\/2000\/svg$/, SVG],
  ['mml', /^w3\.org\/1998\/math\/mathml$/, MATHML],
  ['xlink', /^w3\.org\/1999\/xlink$/, XLINK],
  ['xi', /^w3\.org\/200[13]\/xinclude$/, vocabulary('xi:', 'include@href')],
  ['atom', /^(?:w3\.org\/2005\/atom|purl\.org\/atom\/ns)$/, ATOM],
  [
    'rss',
    /^(?:purl\.org\/rss\/1\.0|(?:my|channel)\.netscape\.com\/rdf\/simple\/0\.9|backend\.userland\.com\/rss2?)$/,
    RSS,
  ],
  ['content', /^purl\.org\/rss\/1\.0\/modules\/content$/, vocabulary('content:', '', { encoded: html })],
  ['wfw', /^wellformedweb\.org\/commentapi$/, vocabulary('wfw:', 'comment commentRss commentRSS')],
  [
    'media',
    /^(?:video\.)?search\.yahoo\.com\/mrss$/,
    vocabulary('media:', MEDIA_URLS, { 'title description': textConstruct }),
  ],
  [
    'itunes',
    /^itunes\.com\/dtds\/podcast-1\.0\.dtd$/,
    vocabulary('itunes:', 'image@href new-feed-url', { summary: html }),
  ],
  ['sitemap', /^(?:sitemaps?\.org|google\.com)\/schemas\/sitemap(?:\/[\d.]+)?(?:\/\w+\.xsd)?$/, SITEMAP],
  ['image', /^google\.com\/schemas\/sitemap-image\/[\d.]+$/, vocabulary('image:', 'loc license')],
  [
    'video',
    /^google\.com\/schemas\/sitemap-video\/[\d.]+$/,
    vocabulary('video:', 'thumbnail_loc content_loc content_segment_loc player_loc gallery_loc uploader@info'),
  ],
]

export function vocabularyOf(namespace: string): Vocabulary {
  const name = namespace
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/(?:www\.)?|[/#]$/g, '')
  return NAMESPACES.find(([, names]) => names.test(name))?.[2] ?? UNKNOWN
}

/** For a prefix that the document does not declare, as when it leaves that to an external DTD. */
export const BY_CUSTOMARY_PREFIX: ReadonlyMap<string, Vocabulary> = new Map(
  NAMESPACES.map(([prefix, , vocabulary]) => [prefix, vocabulary]),
)

/** For elements in no namespace, by the name of the root. */
export const BY_ROOT: ReadonlyMap<string, Vocabulary> = new Map(
  Object.entries({
    rss: RSS,
    feed: ATOM,
    urlset: SITEMAP,
    sitemapindex: SITEMAP,
    svg: SVG,
    html: XHTML,
    math: MATHML,
    CHANNEL: CDF,
  }),
)

/** Every local name that has a rule in some namespace. */
export const RULED_ELEMENTS: readonly string[] = [...new Set(NAMESPACES.flatMap(([, , rules]) => [...rules.keys()]))]
