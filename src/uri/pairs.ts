// Lists of `name=value`, as a query and a segment's parameters both hold.

/** A decoded name and value. */
export interface Pair {
  readonly name: string
  /** `undefined` where there is no `=`, which differs from an empty value. */
  readonly value: string | undefined
}

export type Codec = (text: string) => string

/** Reads the pairs between separators, skipping empty pieces. */
export function readPairs(list: string, separator: string, decode: Codec): Pair[] {
  const pairs: Pair[] = []
  // Remembered across pieces, so that many pieces without one do not each search to the end.
  let equals = -1
  for (let start = 0, end = 0; start < list.length; start = end + 1) {
    end = list.indexOf(separator, start)
    if (end < 0) end = list.length
    if (end === start) continue
    if (equals < start) equals = list.indexOf('=', start)
    if (equals < 0) equals = list.length
    pairs.push({
      name: decode(list.slice(start, Math.min(equals, end))),
      value: equals < end ? decode(list.slice(equals + 1, end)) : undefined,
    })
  }
  return pairs
}

/** The name in one written pair, still encoded. */
export function writtenName(piece: string): string {
  return piece.split('=', 1)[0] as string
}

function isNamed(piece: string, name: string, decode: Codec): boolean {
  return piece !== '' && decode(writtenName(piece)) === name
}

/** Joins an encoded name to a value that is yet to be encoded. */
export function writePair(written: string, value: string | undefined, encode: Codec): string {
  return value === undefined ? written : `${written}=${encode(value)}`
}

export function withoutPairs(pieces: readonly string[], name: string, decode: Codec): string[] {
  return pieces.filter((piece) => !isNamed(piece, name, decode))
}

/** Gives the first pair of that name the value and drops the others, or adds a pair at the end. */
export function withPair(pieces: readonly string[], { name, value }: Pair, decode: Codec, encode: Codec): string[] {
  const first = pieces.findIndex((piece) => isNamed(piece, name, decode))
  if (first < 0) return [...pieces, writePair(encode(name), value, encode)]
  return withoutPairs(pieces, name, decode).toSpliced(
    first,
    0,
    writePair(writtenName(pieces[first] as string), value, encode),
  )
}
