import { scanCss } from '../css.js'
import type { Layer } from '../layer.js'
import type { Scan, Scope } from '../scan.js'
import { attributeRule } from './attributes.js'
import { listItems, refreshUrl, srcsetUrls } from './microsyntax.js'

/** A start tag, whichever syntax it was written in. */
export interface Element {
  readonly name: string
  /** Attribute names; only the first `attributeCount` belong to this element. */
  readonly attributes: readonly string[]
  readonly attributeCount: number
  value(index: number): Layer
}

/** Where an element's references go. */
export interface ElementContext {
  readonly scan: Scan
  readonly scope: Scope
  readonly anchors: string[]
  /** Reads a `srcdoc`. */
  scanNested(html: Layer): void
}

export function attributeValue(element: Element, name: string): Layer | undefined {
  const index = element.attributes.indexOf(name)
  return index === -1 || index >= element.attributeCount ? undefined : element.value(index)
}

/** Collects the references and anchors in an HTML element's attributes or, if `foreign`, an SVG or MathML element's. */
export function scanElement(element: Element, foreign: boolean, context: ElementContext): void {
  const { scan, scope } = context
  let refreshes: boolean | undefined
  for (let index = 0; index < element.attributeCount; index++) {
    const attribute = element.attributes[index] as string
    if (attribute === 'id' || (attribute === 'name' && element.name === 'a' && !foreign)) {
      const anchor = element.value(index).text
      if (anchor !== '') context.anchors.push(anchor)
      continue
    }
    const rule = attributeRule(element.name, attribute, foreign)
    if (rule === undefined) continue
    const { kind, syntax } = rule
    if (syntax === 'refresh') {
      refreshes ??= attributeValue(element, 'http-equiv')?.text.toLowerCase() === 'refresh'
      if (!refreshes) continue
    }
    const value = element.value(index)
    if (syntax === 'url') scan.references.push({ kind, value, scope })
    else if (syntax === 'css') scanCss(value, scan, scope, kind)
    else if (syntax === 'html') context.scanNested(value)
    else {
      const urls =
        syntax === 'srcset' ? srcsetUrls(value) : syntax === 'refresh' ? [refreshUrl(value)] : listItems(value, syntax)
      for (const url of urls) if (url !== undefined) scan.references.push({ kind, value: url, scope })
    }
  }
}
