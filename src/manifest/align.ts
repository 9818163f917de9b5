import { diffArrays } from 'diff'

/** Past this many differences the search for the best alignment would take quadratic time. */
const MAX_EDITS = 1000

/** Pairs the items of two lists in order. What is only in one list is paired with undefined. */
export function* align<Item>(
  old: Item[],
  current: Item[],
  same: (was: Item, now: Item) => boolean,
): Generator<[was: Item | undefined, now: Item | undefined]> {
  const runs = diffArrays(old, current, { comparator: same, maxEditLength: MAX_EDITS })
  let was = 0
  let now = 0
  /** What was removed and what was added in one place are taken to be the same items, changed. */
  function* pair(removed: number, added: number): Generator<[Item | undefined, Item | undefined]> {
    for (let index = 0; index < Math.max(removed, added); index++) {
      yield [index < removed ? old[was++] : undefined, index < added ? current[now++] : undefined]
    }
  }

  let removed = 0
  let added = 0
  for (const run of runs ?? []) {
    if (run.removed) removed += run.count
    else if (run.added) added += run.count
    else {
      yield* pair(removed, added)
      yield* pair(run.count, run.count)
      removed = added = 0
    }
  }
  yield* pair(old.length - was, current.length - now)
}
