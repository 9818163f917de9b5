import { BY_CUSTOMARY_PREFIX, UNKNOWN, type Vocabulary } from './vocabularies.js'

/** The prefixes in scope (Namespaces in XML §6.1). The default namespace has the prefix ''. */
export class Namespaces {
  #default: Vocabulary = UNKNOWN
  readonly #bound = new Map<string, Vocabulary>()
  readonly #shadowed: [prefix: string, vocabulary: Vocabulary][] = []

  /** What `restore` takes to undo the bindings made from now on. */
  get mark(): number {
    return this.#shadowed.length
  }

  get(prefix: string): Vocabulary {
    return prefix === '' ? this.#default : (this.#bound.get(prefix) ?? BY_CUSTOMARY_PREFIX.get(prefix) ?? UNKNOWN)
  }

  bind(prefix: string, vocabulary: Vocabulary): void {
    this.#shadowed.push([prefix, this.get(prefix)])
    this.#set(prefix, vocabulary)
  }

  restore(mark: number): void {
    while (this.#shadowed.length > mark) this.#set(...(this.#shadowed.pop() as [string, Vocabulary]))
  }

  #set(prefix: string, vocabulary: Vocabulary): void {
    if (prefix === '') this.#default = vocabulary
    else this.#bound.set(prefix, vocabulary)
  }
}
