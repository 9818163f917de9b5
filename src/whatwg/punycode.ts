// RFC 3492 §5.
const BASE = 36
const T_MIN = 1
const T_MAX = 26
const SKEW = 38
const DAMP = 700

/** §6.1. */
function adapt(delta: number, count: number, isFirst: boolean): number {
  let scaled = (delta / (isFirst ? DAMP : 2)) | 0
  scaled += (scaled / count) | 0
  let k = 0
  for (; scaled > ((BASE - T_MIN) * T_MAX) / 2; k += BASE) scaled = (scaled / (BASE - T_MIN)) | 0
  return k + ((((BASE - T_MIN + 1) * scaled) / (scaled + SKEW)) | 0)
}

const digitCode = (digit: number): number => digit + (digit < 26 ? 0x61 : 0x30 - 26)

/** A generalized variable-length integer (§3.3). */
function pushInteger(codes: number[], value: number, bias: number): void {
  let rest = value
  for (let k = BASE; ; k += BASE) {
    const threshold = Math.min(Math.max(k - bias, T_MIN), T_MAX)
    if (rest < threshold) break
    codes.push(digitCode(threshold + ((rest - threshold) % (BASE - threshold))))
    rest = ((rest - threshold) / (BASE - threshold)) | 0
  }
  codes.push(digitCode(rest))
}

/**
 * Encodes a label (§6.3) that has no surrogates and is too short to overflow.
 *
 * @example punycode('bücher') // 'bcher-kva'
 */
export function punycode(label: string): string {
  const points: number[] = []
  const codes: number[] = []
  for (let index = 0; index < label.length; index++) {
    const point = label.charCodeAt(index)
    points.push(point)
    if (point < 0x80) codes.push(point)
  }
  const basic = codes.length
  if (basic > 0) codes.push(0x2d)
  for (let handled = basic, current = 0x80, delta = 0, bias = 72; handled < points.length; current++, delta++) {
    let next = 0xffff
    for (const point of points) if (point >= current && point < next) next = point
    delta += (next - current) * (handled + 1)
    current = next
    for (const point of points) {
      if (point < current) delta++
      if (point !== current) continue
      pushInteger(codes, delta, bias)
      bias = adapt(delta, handled + 1, handled === basic)
      delta = 0
      handled++
    }
  }
  return String.fromCharCode(...codes)
}
