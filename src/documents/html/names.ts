/** The column of each ASCII character: letters in either case, `-` and `:`. No known name has any other. */
const COLUMN = new Uint8Array(128)
for (const [index, character] of [...'abcdefghijklmnopqrstuvwxyz-:'].entries()) {
  COLUMN[character.charCodeAt(0)] = COLUMN[character.toUpperCase().charCodeAt(0)] = index + 1
}
const COLUMNS = 32
const UNKNOWN = 0
const START = 1

/** Recognises the names that matter, in any case, without making a string of the many that do not. */
export class NameTrie {
  /** Where the name last read ended. */
  end = 0
  readonly #next: Uint16Array
  readonly #names: (string | undefined)[] = [undefined, undefined]
  readonly #ends = new Uint8Array(128)

  /** A name runs until one of the `terminators`. */
  constructor(names: readonly string[], terminators: string) {
    this.#next = new Uint16Array((names.join('').length + 2) * COLUMNS)
    for (const name of names) {
      let state = START
      for (const character of name) {
        const cell = state * COLUMNS + (COLUMN[character.charCodeAt(0)] as number)
        this.#next[cell] ||= this.#names.push(undefined) - 1
        state = this.#next[cell] as number
      }
      this.#names[state] = name
    }
    for (const character of terminators) this.#ends[character.charCodeAt(0)] = 1
  }

  /** Reads the name at `start`, whose first character is never a terminator. Returns it if it is known. */
  read(text: string, start: number): string | undefined {
    const next = this.#next
    const ends = this.#ends
    let state = START
    let index = start
    for (; index < text.length; index++) {
      const code = text.charCodeAt(index)
      if (code >= 128) state = UNKNOWN
      else if (ends[code] === 1 && index > start) break
      else state = next[state * COLUMNS + (COLUMN[code] as number)] as number
    }
    this.end = index
    return this.#names[state]
  }
}
