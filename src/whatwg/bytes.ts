// Text that needs rewriting goes through bytes: one string at the end costs less than joining many pieces.

const encoder = new TextEncoder()
const decoder = new TextDecoder()
const HEX_DIGITS = encoder.encode('0123456789ABCDEF')

// Short text reuses two buffers and their views, since making either costs as much as the rewriting.
const SHORT = 512
type Scratch = { readonly bytes: Uint8Array; readonly prefixes: (Uint8Array | undefined)[] }
const shortInput: Scratch = { bytes: new Uint8Array(SHORT), prefixes: new Array(SHORT + 1) }
const shortOutput: Scratch = { bytes: new Uint8Array(SHORT * 3), prefixes: new Array(SHORT * 3 + 1) }

function prefixOf({ bytes, prefixes }: Scratch, length: number): Uint8Array {
  prefixes[length] ??= bytes.subarray(0, length)
  return prefixes[length]
}

/** `text` in UTF-8, with U+FFFD for a lone surrogate. Valid until the next call. */
export function toBytes(text: string): Uint8Array {
  if (text.length > SHORT) return encoder.encode(text)
  const { read, written } = encoder.encodeInto(text, shortInput.bytes)
  return read === text.length ? prefixOf(shortInput, written) : encoder.encode(text)
}

/** Room for `input` with every byte escaped. Valid until the next call. */
export function outputFor(input: Uint8Array): Uint8Array {
  return input.length <= SHORT ? shortOutput.bytes : new Uint8Array(input.length * 3)
}

export function toText(output: Uint8Array, length: number): string {
  return decoder.decode(output === shortOutput.bytes ? prefixOf(shortOutput, length) : output.subarray(0, length))
}

/** Writes `byte` at `at`, escaped if it is among `members`, and returns the next position. */
export function writeByte(output: Uint8Array, at: number, byte: number, members: Uint8Array): number {
  if (members[byte] === 0) {
    output[at] = byte
    return at + 1
  }
  output[at] = 0x25
  output[at + 1] = HEX_DIGITS[byte >> 4] as number
  output[at + 2] = HEX_DIGITS[byte & 15] as number
  return at + 3
}
