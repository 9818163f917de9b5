import type { Explanation, Parts, Trace } from '../uri/explanation.js'
import { Recorder, type Sections } from '../uri/recorder.js'
import { analyseBase } from '../uri/resolve.js'
import { assertReference } from '../uri/validate.js'

/** Resolution as an older RFC defines it. Each function throws a `UriError` for an invalid string or a relative base. */
export interface HistoricDialect {
  readonly resolve: (reference: string, base: string) => string
  /** Checks a base now, and returns `resolve` for that base. */
  readonly resolver: (base: string) => (reference: string) => string
  readonly explain: (reference: string, base: string) => Explanation
}

/** What sets one RFC apart. */
interface Rules {
  readonly name: Explanation['dialect']
  readonly sections: Sections
  readonly split: (text: string) => Parts
  readonly transform: (reference: Parts, base: Parts, trace?: Trace) => Parts
  readonly recompose: (target: Parts) => string
}

/** All dialects accept the strings that RFC 3987 does, so that they differ only in how they resolve. */
export function defineDialect({ name, sections, split, transform, recompose }: Rules): HistoricDialect {
  function splitBase(base: string): Parts {
    return split(analyseBase(base).text)
  }

  function targetOf(reference: string, base: Parts, trace?: Trace): Parts {
    assertReference(reference)
    return transform(split(reference), base, trace)
  }

  /** References come a document at a time, so the next base is usually the last one. */
  let last: { readonly text: string; readonly parts: Parts } | undefined

  return {
    resolve(reference: string, base: string): string {
      if (last === undefined || last.text !== base) last = { text: base, parts: splitBase(base) }
      return recompose(targetOf(reference, last.parts))
    },
    resolver(base: string): (reference: string) => string {
      const parts = splitBase(base)
      return (reference) => recompose(targetOf(reference, parts))
    },
    explain(reference: string, base: string): Explanation {
      const parts = splitBase(base)
      const recorder = new Recorder(name, sections)
      const target = targetOf(reference, parts, recorder)
      return recorder.finish({ reference, base, target: recompose(target) }, parts, target)
    },
  }
}
