export interface Comparison {
  work: string
  /** How many times faster than the fastest peer basepoint should be. */
  target?: number
  /** What one call of a contender handles. Without it, whole calls are shown in milliseconds. */
  per?: { items: number } | { bytes: number }
  rounds?: number
  basepoint: () => unknown
  peers: Record<string, () => unknown>
}

export let sink = 0

/** Reads a string's last character, which makes V8 flatten it: a lazy concatenation pays its way. */
export function consume(text: string | null | undefined): void {
  if (text) sink ^= text.charCodeAt(text.length - 1)
}

function show(ms: number, per: Comparison['per']): string {
  if (per === undefined) return `${ms.toFixed(ms < 10 ? 2 : 0)} ms`
  return 'items' in per ? `${((ms * 1e6) / per.items).toFixed(0)} ns` : `${(per.bytes / 1e3 / ms).toFixed(1)} MB/s`
}

/** Runs the contenders in turn, round after round, so that all meet the same noise; prints each one's best round. */
export async function compare({ work, target, per, rounds = 9, basepoint, peers }: Comparison): Promise<void> {
  const contenders = Object.entries({ basepoint, ...peers }).map(([name, run]) => ({ name, run, ms: Infinity }))
  for (let round = 0; round < rounds; round++) {
    for (const contender of contenders) {
      const start = performance.now()
      await contender.run()
      contender.ms = Math.min(contender.ms, performance.now() - start)
    }
  }
  const [ours, ...others] = contenders
  const ratio = Math.min(...others.map(({ ms }) => ms)) / ours.ms
  const verdict = target === undefined ? '' : ` (target ${target}x${ratio < target ? ', MISSED' : ''})`
  const times = contenders.map(({ name, ms }) => `${name} ${show(ms, per)}`).join(', ')
  console.log(`${work}: ${others.length > 0 ? `${ratio.toFixed(2)}x${verdict}; ` : ''}${times}`)
}
