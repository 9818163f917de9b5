import { UriError } from '../syntax/error.js'
import { type Base, type BaseOptions, Bases, climbs } from './bases.js'
import { rootOffset } from './layer.js'
import type { Link, Problem } from './link.js'
import { Locator } from './locator.js'
import { type ReadOptions, type ScannedDocument, scanDocument } from './read.js'
import type { Reference, Scope } from './scan.js'

export interface ExtractOptions extends ReadOptions, BaseOptions {
  /** The archive member that the document is. */
  part?: string
}

export interface Extraction {
  /** In the order in which they are written. */
  links: Link[]
  /** What a fragment can point to. */
  anchors: string[]
  problems: Problem[]
}

const NON_ASCII_QUERY = /^[^?#]*\?[^#]*?[^\0-\x7f]/

/** Turns one document's references into links. Fastest when they come in document order. */
export class Linker {
  readonly bases: Bases
  readonly #scanned: ScannedDocument
  readonly #document: string
  readonly #part: string | undefined
  readonly #locator: Locator
  readonly #isLegacy: boolean
  #scope: Scope | undefined
  #base: Base

  constructor(scanned: ScannedDocument, options: ExtractOptions) {
    this.bases = new Bases(options, scanned.source.encoding)
    this.#scanned = scanned
    this.#document = options.document ?? options.url ?? ''
    this.#part = options.part
    this.#locator = new Locator(scanned.source.root)
    this.#isLegacy = !scanned.source.encoding.startsWith('UTF-')
    this.#base = this.bases.of(undefined)
  }

  link({ kind, value, scope }: Reference): Link {
    if (scope !== this.#scope) {
      this.#scope = scope
      this.#base = this.bases.of(scope)
    }
    const base = this.#base
    const { encoding, inputOffset } = this.#scanned.source
    const reference = value.text
    const start = rootOffset(value, 0)
    this.#locator.moveTo(start)
    const link: Link = {
      document: this.#document,
      line: this.#locator.line,
      column: this.#locator.column,
      kind,
      reference,
      base: base.url,
      baseSource: base.source,
      target: null,
      span: { start: inputOffset(start), end: inputOffset(rootOffset(value, reference.length)) },
    }
    try {
      link.target = base.resolve(reference)
    } catch (error) {
      if (!(error instanceof UriError)) throw error
      link.problem = error.message
    }
    if (this.#part !== undefined) link.part = this.#part
    if (this.#isLegacy && reference.includes('?') && NON_ASCII_QUERY.test(reference)) link.encoding = encoding
    if (climbs(reference, base)) link.climbs = true
    return link
  }

  /** What could not be read, and the bases passed over for the links made so far. */
  problems(): Problem[] {
    const faults = this.#scanned.scan.faults.map(({ offset, code, message }) =>
      this.#problem('error', code, message, offset),
    )
    // Bases are met from the outside in, and the locator starts again whenever it has to go back.
    const refusals = this.bases.refused
      .map(({ declaration, reason }) => ({ reason, offset: declaration && rootOffset(declaration.value, 0) }))
      .sort((a, b) => (a.offset ?? -1) - (b.offset ?? -1))
      .map(({ reason, offset }) => this.#problem('warning', 'unusable-base', reason, offset))
    return [...faults, ...refusals]
  }

  #problem(severity: Problem['severity'], code: string, message: string, offset: number | undefined): Problem {
    const problem: Problem = { document: this.#document, severity, code, message }
    if (this.#part !== undefined) problem.part = this.#part
    if (offset === undefined) return problem
    this.#locator.moveTo(offset)
    return { ...problem, line: this.#locator.line, column: this.#locator.column }
  }
}

export function linkDocument(scanned: ScannedDocument, options: ExtractOptions): Extraction {
  const linker = new Linker(scanned, options)
  const links = scanned.scan.references.map((reference) => linker.link(reference))
  return { links, anchors: scanned.scan.anchors, problems: linker.problems() }
}

/**
 * Finds every reference in a document, chooses its base (RFC 3986 §5.1) and resolves it.
 * Faults in the document come back as data; only bad options throw.
 *
 * @example extractLinks('<a href="../b">', { format: 'html', url: 'http://a/x/y' }).links[0].target // 'http://a/b'
 */
export function extractLinks(input: Uint8Array | string, options: ExtractOptions = {}): Extraction {
  return linkDocument(scanDocument(input, options), options)
}
