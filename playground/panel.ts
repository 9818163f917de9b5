import { UriError } from '../src/index.js'

export type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement

/** A case: what each control holds, by name. A control that is not named is empty. */
export type Values = Readonly<Record<string, string>>

export interface Panel {
  /** Names it in the fragment. */
  readonly id: string
  readonly tab: string
  readonly title: string
  readonly lead: string
  readonly controls: Readonly<Record<string, Control>>
  /** By label. The panel starts with the first. */
  readonly examples: Readonly<Record<string, Values>>
  readonly body: HTMLElement
  /** Redraws the results from the controls. */
  render(): void
}

/** The result of a call to the library, or its refusal. */
export function attempt<Result>(call: () => Result): Result | UriError {
  try {
    return call()
  } catch (error) {
    if (error instanceof UriError) return error
    throw error
  }
}
