import { attributeValue } from './element.js'
import type { TagReader } from './tag.js'

const setOf = (names: string): ReadonlySet<string> => new Set(names.split(' '))

/** HTML start tags that end foreign content (HTML §13.2.6.5). */
const BREAKOUT = setOf(
  'b big blockquote body br center code dd div dl dt em embed h1 h2 h3 h4 h5 h6 head hr i img li listing menu meta ' +
    'nobr ol p pre ruby s small span strike strong sub sup table tt u ul var',
)
/** With those above, the elements whose end tag is taken to close an `<svg>` left open inside them. */
const CONTAINERS = setOf('a article aside button figure footer header label main nav section td template th tr')
const VOID = setOf(
  'area base basefont bgsound br col embed frame hr image img input keygen link meta param source track wbr',
)
const SVG_INTEGRATION_POINTS = setOf('foreignobject desc title')
const MATHML_TEXT_POINTS = setOf('mi mo mn ms mtext')

interface OpenElement {
  readonly name: string
  readonly namespace: 'html' | 'svg' | 'math'
  /** Whether start tags inside it are HTML. */
  readonly holdsHtml: boolean
}

/**
 * The elements open from an `<svg>` or `<math>` inward. There `<title>` and `<style>` are not raw text and CDATA
 * sections exist, so this much of tree construction decides how the text is tokenized.
 */
export class ForeignContent {
  /** The innermost open element; undefined in plain HTML. */
  current: OpenElement | undefined
  readonly #open: OpenElement[] = []
  readonly #counts = new Map<string, number>()

  /** Takes a start tag, and returns whether it makes an SVG or MathML element. */
  start(tag: TagReader): boolean {
    const { name } = tag
    if (this.current?.holdsHtml === false && breaksOut(tag)) this.#breakOut()
    const namespace = this.#namespaceOf(name)
    if (namespace === 'html') {
      if (this.current !== undefined && !VOID.has(name)) this.#push({ name, namespace, holdsHtml: true })
    } else if (!tag.selfClosing) {
      const holdsHtml = namespace === 'svg' ? SVG_INTEGRATION_POINTS.has(name) : mathHoldsHtml(tag)
      this.#push({ name, namespace, holdsHtml })
    }
    return namespace !== 'html'
  }

  end(name: string): void {
    if (this.#counts.get(name)) while (this.#pop() !== name);
    else if (name !== 'body' && (BREAKOUT.has(name) || CONTAINERS.has(name))) this.#breakOut()
  }

  #namespaceOf(name: string): OpenElement['namespace'] {
    const parent = this.current
    if (parent?.namespace === 'math') {
      if (parent.name === 'annotation-xml' && name === 'svg') return 'svg'
      if (MATHML_TEXT_POINTS.has(parent.name) && (name === 'mglyph' || name === 'malignmark')) return 'math'
    }
    if (parent?.holdsHtml === false) return parent.namespace
    return name === 'svg' || name === 'math' ? name : 'html'
  }

  #breakOut(): void {
    while (this.current?.holdsHtml === false) this.#pop()
  }

  #push(element: OpenElement): void {
    this.#open.push(element)
    this.#counts.set(element.name, (this.#counts.get(element.name) ?? 0) + 1)
    this.current = element
  }

  #pop(): string {
    const { name } = this.#open.pop() as OpenElement
    this.#counts.set(name, (this.#counts.get(name) as number) - 1)
    this.current = this.#open.at(-1)
    return name
  }
}

function breaksOut(tag: TagReader): boolean {
  if (tag.name === 'font') return ['color', 'face', 'size'].some((name) => attributeValue(tag, name) !== undefined)
  return BREAKOUT.has(tag.name)
}

function mathHoldsHtml(tag: TagReader): boolean {
  if (tag.name !== 'annotation-xml') return MATHML_TEXT_POINTS.has(tag.name)
  return /^(?:text\/html|application\/xhtml\+xml)$/i.test(attributeValue(tag, 'encoding')?.text ?? '')
}
