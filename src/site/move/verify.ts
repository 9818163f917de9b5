import { Bases } from '../../documents/bases.js'
import type { ScannedDocument } from '../../documents/read.js'
import type { Reference } from '../../documents/scan.js'
import { headOf, placeOf, tailOf, tryResolve } from './head.js'
import type { Aim } from './retarget.js'
import type { View } from './views.js'

/** An edit must not make or hide a link or an anchor, nor change how the file is read. */
export function sameShape({ scan, source }: ScannedDocument, after: ScannedDocument): boolean {
  return (
    after.scan.references.length === scan.references.length &&
    after.scan.faults.length === scan.faults.length &&
    after.source.encoding === source.encoding &&
    after.scan.anchors.join('\0') === scan.anchors.join('\0')
  )
}

/**
 * The rule, checked on the edited bytes: each reference is still there, and reaches what it must.
 * Returns the first that does not.
 */
export function firstBroken(
  before: ScannedDocument,
  after: ScannedDocument,
  aims: readonly (Aim | undefined)[],
): Reference | undefined {
  const bases = new Map<View, Bases>()
  const verified = new Map<Aim, string>()

  function holds({ kind, value, scope }: Reference, index: number): boolean {
    const edited = after.scan.references[index]
    const aim = aims[index]
    if (edited?.kind !== kind) return false
    const { text } = edited.value
    if (aim === undefined) return text === value.text
    const head = headOf(text)
    const sameTail = text.slice(head.length) === tailOf(value.text)
    if (sameTail && verified.get(aim) === head) return true

    const { view, url } = aim
    if (!bases.has(view)) bases.set(view, new Bases(view.afterOptions, after.source.encoding))
    const base = (bases.get(view) as Bases).of(edited.scope)
    if (placeOf(view.to, base, head) !== url) return false
    verified.set(aim, head)
    return tailOf(tryResolve(base, text) ?? '') === tailOf(tryResolve(view.before.of(scope), value.text) ?? '')
  }

  return before.scan.references.find((reference, index) => !holds(reference, index))
}
