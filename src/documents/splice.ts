/** Bytes that take the place of a stretch of a file. */
export interface Splice {
  readonly start: number
  /** Exclusive. */
  readonly end: number
  readonly bytes: Uint8Array
}

/** `splices` are in ascending order and do not overlap. */
export function applySplices(input: Uint8Array, splices: readonly Splice[]): Uint8Array {
  const length = splices.reduce((sum, { start, end, bytes }) => sum + bytes.length - (end - start), input.length)
  const output = new Uint8Array(length)
  let read = 0
  let written = 0
  for (const { start, end, bytes } of splices) {
    output.set(input.subarray(read, start), written)
    written += start - read
    output.set(bytes, written)
    written += bytes.length
    read = end
  }
  output.set(input.subarray(read), written)
  return output
}
