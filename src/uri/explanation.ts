// What every dialect's `explain` returns. It is plain data: `JSON.parse(JSON.stringify(it))` gives it back.
import type { Components } from './components.js'

/** The kind of reference, by the first component that takes effect (RFC 3986 §4.2 and §4.3). */
export type ReferenceForm =
  | 'absolute'
  | 'network-path'
  | 'absolute-path'
  | 'relative-path'
  | 'params-only'
  | 'query-only'
  | 'fragment-only'
  | 'empty'

/** Only RFC 1808 has `params`. */
export type ComponentName = 'scheme' | 'authority' | 'path' | 'params' | 'query' | 'fragment'

/**
 * - `supplied`: the reference gives it, and the base has none.
 * - `replaced`: the reference gives it, in place of the base's.
 * - `inherited`: the base gives it.
 * - `merged`: a path made of the base's and the reference's.
 * - `dropped`: the base has one, and the target has none.
 * - `absent`: neither has one.
 */
export type ComponentSource = 'supplied' | 'replaced' | 'inherited' | 'merged' | 'dropped' | 'absent'

/** One component of the target. Values have no delimiters; null is absent, which differs from empty. */
export interface ExplainedComponent {
  readonly name: ComponentName
  readonly value: string | null
  readonly source: ComponentSource
  /** What the base has in this place. */
  readonly base: string | null
}

/** `elide` stands for the dot-segment steps after the first thousand. */
export type StepAction =
  | 'strip'
  | 'replace-backslashes'
  | 'ignore-scheme'
  | 'classify'
  | 'inherit'
  | 'merge'
  | 'remove-dot'
  | 'remove-parent'
  | 'excess-parent'
  | 'keep-parent'
  | 'keep-dots'
  | 'elide'
  | 'normalize'
  | 'recompose'

export interface Step {
  readonly action: StepAction
  /** One line for people. It quotes at most the start of a long value, and never the authority. */
  readonly description: string
  /** The rule applied, such as `RFC 3986 §5.2.3`. */
  readonly section: string
  /** What the step made or acted on: the merged path, the segment that `..` removed, the target. */
  readonly value?: string
}

/** A resolution, step by step. */
export interface Explanation {
  readonly dialect: 'rfc3986' | 'whatwg' | 'rfc1630' | 'rfc1808' | 'rfc2396'
  readonly reference: string
  readonly base: string
  /** What the dialect's `resolve` returns. */
  readonly target: string
  readonly form: ReferenceForm
  readonly components: readonly ExplainedComponent[]
  readonly steps: readonly Step[]
  /** How many `..` segments had nothing left to remove. */
  readonly excessParents: number
}

/** Components, with the one that only RFC 1808 has. */
export interface Parts extends Components {
  readonly params?: string | undefined
}

/** The steps that a resolver reports as it takes them. The rest follow from its result. */
export type TracedAction = Exclude<StepAction, 'classify' | 'inherit' | 'elide' | 'recompose'>

/** Listens to a resolver. Resolvers only call it, so the wording stays out of bundles that never explain. */
export interface Trace {
  /** Takes the components of the reference that have an effect. */
  classify(reference: Partial<Parts>): void
  step(action: TracedAction, value?: string): void
}
