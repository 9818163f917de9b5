// Turns what a resolver reports into an Explanation, in the same words for every dialect.
import type {
  ComponentName,
  ComponentSource,
  ExplainedComponent,
  Explanation,
  Parts,
  ReferenceForm,
  Step,
  StepAction,
  Trace,
  TracedAction,
} from './explanation.js'

/** Where a dialect's specification states each rule. `otherwise` serves the steps not named. */
export type Sections = Readonly<Partial<Record<StepAction, string>> & { otherwise: string }>

/** Beyond this nobody reads them, and a 10 MB path would take a gigabyte to explain. */
const MAX_PATH_STEPS = 1000
const MAX_QUOTED = 60
const NAMES: readonly ComponentName[] = ['scheme', 'authority', 'path', 'params', 'query', 'fragment']

/** Each form, with the first component that it does not take from the base. */
const FORMS: Readonly<Record<ReferenceForm, readonly [first: ComponentName | undefined, description: string]>> = {
  absolute: ['scheme', 'The reference has a scheme, so it takes nothing from the base'],
  'network-path': ['authority', 'The reference starts with "//": a network-path reference'],
  'absolute-path': ['path', 'The path starts at the root: an absolute-path reference'],
  'relative-path': ['path', 'The path does not start at the root: a relative-path reference'],
  'params-only': ['params', 'The reference has no path, and starts with parameters'],
  'query-only': ['query', 'The reference has no path, and starts with a query'],
  'fragment-only': ['fragment', 'The reference is only a fragment'],
  empty: [undefined, 'The reference is empty'],
}

function quote(text: string): string {
  return JSON.stringify(text.length > MAX_QUOTED ? `${text.slice(0, MAX_QUOTED)}…` : text)
}

const DESCRIPTIONS: Readonly<Record<TracedAction, (value: string) => string>> = {
  strip: () => 'Remove spaces and controls at either end, and tabs and newlines anywhere',
  'replace-backslashes': () => 'Read each "\\" before the query as "/", since the scheme is special',
  'ignore-scheme': () => "Ignore the scheme, since it is the base's",
  merge: (path) => `Merge the base's path with the reference's, giving ${quote(path)}`,
  'remove-dot': () => 'Remove "."',
  'remove-parent': (segment) => `Remove ".." and the segment before it, ${quote(segment)}`,
  'excess-parent': () => 'Discard "..", which has no segment left to remove',
  'keep-parent': () => 'Keep "..", which has no segment left to remove',
  'keep-dots': () => 'Keep the remaining dot segments, which this dialect does not interpret here',
  normalize: (name) => `Write the ${name} in its serialized form`,
}

const PER_SEGMENT: ReadonlySet<TracedAction> = /* @__PURE__ */ new Set([
  'remove-dot',
  'remove-parent',
  'excess-parent',
  'keep-parent',
])

function formOf({ scheme, authority, path, params, query, fragment }: Partial<Parts>): ReferenceForm {
  if (scheme !== undefined) return 'absolute'
  if (authority !== undefined) return 'network-path'
  if (path) return path[0] === '/' ? 'absolute-path' : 'relative-path'
  if (params !== undefined) return 'params-only'
  if (query !== undefined) return 'query-only'
  return fragment === undefined ? 'empty' : 'fragment-only'
}

function sourceOf(value: string | null, base: string | null, inherited: boolean): ComponentSource {
  if (value === null) return base === null ? 'absent' : 'dropped'
  if (inherited) return 'inherited'
  return base === null ? 'supplied' : 'replaced'
}

/** Records one resolution. */
export class Recorder implements Trace {
  readonly #dialect: Explanation['dialect']
  readonly #sections: Sections
  readonly #steps: Step[] = []
  #form: ReferenceForm = 'absolute'
  #merged = false
  #pathSteps = 0
  #excessParents = 0

  constructor(dialect: Explanation['dialect'], sections: Sections) {
    this.#dialect = dialect
    this.#sections = sections
  }

  classify(reference: Partial<Parts>): void {
    this.#form = formOf(reference)
    this.#steps.push(this.#describe('classify', FORMS[this.#form][1], this.#form))
  }

  step(action: TracedAction, value?: string): void {
    if (action === 'merge') this.#merged = true
    if (action === 'excess-parent' || action === 'keep-parent') this.#excessParents++
    if (PER_SEGMENT.has(action) && ++this.#pathSteps > MAX_PATH_STEPS) return
    const subject = action === 'remove-parent' ? value?.replace(/^\//, '') : value || undefined
    this.#steps.push(this.#describe(action, DESCRIPTIONS[action](subject ?? ''), subject))
  }

  /** Completes the record, given the three strings and the components of the base and the target. */
  finish(texts: Pick<Explanation, 'reference' | 'base' | 'target'>, base: Parts, target: Parts): Explanation {
    const components = this.#compare(base, target)
    const inherited = components
      .filter(({ source }) => source === 'inherited')
      .map(({ name }) => this.#describe('inherit', `Take the ${name} from the base`, target[name]))
    const steps = [...this.#steps]
    if (this.#pathSteps > MAX_PATH_STEPS) {
      const description = `Interpret ${this.#pathSteps - MAX_PATH_STEPS} more dot segments in the same way`
      steps.splice(
        steps.findLastIndex(({ action }) => PER_SEGMENT.has(action as TracedAction)) + 1,
        0,
        this.#describe('elide', description),
      )
    }
    steps.splice(steps.findIndex(({ action }) => action === 'classify') + 1, 0, ...inherited)
    steps.push(this.#describe('recompose', 'Join the components', texts.target))
    return { dialect: this.#dialect, ...texts, form: this.#form, components, steps, excessParents: this.#excessParents }
  }

  #compare(base: Parts, target: Parts): ExplainedComponent[] {
    const first = this.#merged ? 'path' : FORMS[this.#form][0]
    let inherited = true
    return NAMES.flatMap((name) => {
      if (name === first) inherited = false
      if (name === 'params' && this.#dialect !== 'rfc1808') return []
      const value = target[name] ?? null
      const before = base[name] ?? null
      const source = name === 'path' && this.#merged ? 'merged' : sourceOf(value, before, inherited)
      return { name, value, source, base: before }
    })
  }

  #describe(action: StepAction, description: string, value?: string): Step {
    const step = { action, description, section: this.#sections[action] ?? this.#sections.otherwise }
    return value === undefined ? step : { ...step, value }
  }
}
