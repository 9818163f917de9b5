/** Something to find by the start of its key. */
export interface Slot<Item> {
  readonly key: string
  readonly item: Item
  /** Minus infinity once it has been removed. */
  rank: number
  /** Its place among the sorted slots; -1 while it waits to be sorted in. */
  position: number
}

const REMOVED = Number.NEGATIVE_INFINITY
/** New slots are searched one by one until there are this many, so that adding does not mean sorting. */
const MAX_WAITING = 512

/**
 * Finds the best-ranked items under a prefix without looking at the others. Sorted keys make a prefix a range, and a
 * tournament tree over them gives the best of any range in logarithmic time.
 */
export class PrefixIndex<Item> {
  #sorted: Slot<Item>[] = []
  #waiting: Slot<Item>[] = []
  #ranks = new Float64Array()
  /** Node `n` holds the position of the better of nodes `2n` and `2n + 1`; the leaves come after the inner nodes. */
  #winners = new Int32Array()

  add(key: string, item: Item, rank: number): Slot<Item> {
    const slot = { key, item, rank, position: -1 }
    this.#waiting.push(slot)
    return slot
  }

  update(slot: Slot<Item>, rank: number): void {
    slot.rank = rank
    if (slot.position === -1) return
    this.#ranks[slot.position] = rank
    for (let node = (slot.position + this.#sorted.length) >> 1; node >= 1; node >>= 1) this.#play(node)
  }

  remove(slot: Slot<Item>): void {
    this.update(slot, REMOVED)
  }

  /** Up to `limit` of the best sorted slots under `prefix`, and all the waiting ones, in no order. */
  search(prefix: string, limit: number): Slot<Item>[] {
    if (this.#waiting.length > MAX_WAITING) this.#sort()
    const found = this.#waiting.filter(({ key, rank }) => rank !== REMOVED && key.startsWith(prefix))
    const ranges: { start: number; end: number; best: number }[] = []
    const offer = (start: number, end: number): void => {
      if (start >= end) return
      const best = this.#bestIn(start, end)
      if (this.#ranks[best] === REMOVED) return
      const before = ranges.findLastIndex((range) => this.#better(range.best, best) === best)
      ranges.splice(before + 1, 0, { start, end, best })
    }
    offer(
      this.#firstWhere((key) => key >= prefix),
      this.#firstWhere((key) => key > prefix && !key.startsWith(prefix)),
    )
    for (let taken = 0; taken < limit && ranges.length > 0; taken++) {
      const { start, end, best } = ranges.pop() as (typeof ranges)[0]
      found.push(this.#sorted[best] as Slot<Item>)
      offer(start, best)
      offer(best + 1, end)
    }
    return found
  }

  #firstWhere(test: (key: string) => boolean): number {
    let low = 0
    let high = this.#sorted.length
    while (low < high) {
      const middle = (low + high) >>> 1
      if (test((this.#sorted[middle] as Slot<Item>).key)) high = middle
      else low = middle + 1
    }
    return low
  }

  /** Of equal ranks, the earlier key wins: a site before its pages. */
  #better(a: number, b: number): number {
    const difference = (this.#ranks[a] as number) - (this.#ranks[b] as number)
    return difference > 0 || (difference === 0 && a < b) ? a : b
  }

  #play(node: number): void {
    this.#winners[node] = this.#better(this.#winners[2 * node] as number, this.#winners[2 * node + 1] as number)
  }

  #bestIn(start: number, end: number): number {
    const size = this.#sorted.length
    let best = start
    for (let low = start + size, high = end + size; low < high; low >>= 1, high >>= 1) {
      if (low & 1) best = this.#better(best, this.#winners[low++] as number)
      if (high & 1) best = this.#better(best, this.#winners[--high] as number)
    }
    return best
  }

  #sort(): void {
    const live = this.#sorted.concat(this.#waiting.splice(0)).filter(({ rank }) => rank !== REMOVED)
    this.#sorted = live.sort((a, b) => (a.key < b.key ? -1 : a.key > b.key ? 1 : 0))
    this.#ranks = new Float64Array(live.length)
    this.#winners = new Int32Array(2 * live.length)
    for (const [position, slot] of live.entries()) {
      slot.position = this.#winners[live.length + position] = position
      this.#ranks[position] = slot.rank
    }
    for (let node = live.length - 1; node >= 1; node--) this.#play(node)
  }
}
