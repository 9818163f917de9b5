import { distance } from 'fastest-levenshtein'
import { percentDecode } from '../../syntax/percent.js'
import { withoutFragment } from '../../uri/components.js'
import { encode } from '../../uri/encode.js'
import type { Tree } from '../tree.js'

/** Comparisons that one search may make in all, so that a site where everything is broken is still checked quickly. */
const BUDGET = 2_000_000
const MAX_NAME_LENGTH = 255

const IMAGE = /\.(?:png|jpe?g|gif|svg|webp|avif|ico)$/
/** A name that says nothing without its folder. */
const FOLDER_PAGE = /^(?:index|readme)\./

const fold = (name: string): string => (/[^\0-\x7f]/.test(name) ? name.normalize('NFC') : name).toLowerCase()
const letters = (name: string): string => [...name].sort().join('')
const digits = (name: string): string => name.replace(/\D+/g, '')
const stem = (name: string): string => name.replace(/\.\w+$/, '')

/** A set of names, in which to find the one that a wrong name was meant to be. */
export class Names {
  readonly #byFold = new Map<string, string>()
  #budget: number

  constructor(names: Iterable<string>, budget: number = BUDGET) {
    for (const name of names) this.#byFold.set(fold(name), name)
    this.#budget = budget
  }

  /** The same but for case and Unicode form. */
  alike(name: string): string | undefined {
    return this.#byFold.get(fold(name))
  }

  /** The one name that is a slip of the hand away, or differs only in its extension. */
  near(name: string, extensions: boolean): string | undefined {
    const wanted = fold(name)
    if (this.#budget <= 0 || wanted.length > MAX_NAME_LENGTH) return undefined
    this.#budget -= this.#byFold.size
    const wantedStem = extensions ? stem(wanted) : wanted
    // Two edits turn a short name into a different one, unless they only swap two letters.
    const allowed = wantedStem.length < 3 ? 0 : wantedStem.length < 9 ? 1 : 2
    let least = 3
    let nearest: string | undefined
    for (const [folded, candidate] of this.#byFold) {
      const sameStem = extensions && folded.startsWith(wantedStem) && stem(folded) === wantedStem
      if (sameStem && IMAGE.test(folded) === IMAGE.test(wanted)) return candidate
      if (Math.abs(folded.length - wanted.length) >= least) continue
      const edits = distance(folded, wanted)
      // Another number names another thing.
      if (edits >= least || digits(folded) !== digits(wanted)) continue
      if (edits <= allowed || letters(folded) === letters(wanted)) [least, nearest] = [edits, candidate]
    }
    return nearest
  }
}

/** The anchor that a fragment's name was probably meant to find. */
export function nearAnchor(anchors: Names, name: string): string | undefined {
  const decoded = percentDecode(name)
  return anchors.alike(decoded) ?? anchors.near(decoded, false)
}

export function withFragment(url: string, anchor: string): string {
  return `${withoutFragment(url)}#${encode(anchor, 'fragment')}`
}

/** Finds the file that a missing path was probably meant to be. */
export class PathSuggestions {
  readonly #tree: Tree
  readonly #files: readonly string[]
  readonly #folders = new Map<string, Names>()
  readonly #known = new Map<string, string | undefined>()
  /** Each file name, and the file if only one has it. */
  #byName: Map<string, string | undefined> | undefined

  constructor(tree: Tree, files: readonly string[]) {
    this.#tree = tree
    this.#files = files
  }

  for(path: string): string | undefined {
    if (!this.#known.has(path)) {
      const found = this.#mended(path, false) ?? this.#elsewhere(path) ?? this.#mended(path, true)
      this.#known.set(path, found)
    }
    return this.#known.get(path)
  }

  #mended(path: string, guess: boolean): string | undefined {
    let mended = ''
    for (const segment of path.split(/[/\0]+/).filter(Boolean)) {
      if (this.#tree.kindOf(mended) !== 'folder') return undefined
      const listing = this.#tree.list(mended)
      const names = this.#folders.get(mended) ?? new Names(listing.keys())
      this.#folders.set(mended, names)
      const name = listing.has(segment)
        ? segment
        : (names.alike(segment) ?? (guess ? names.near(segment, true) : undefined))
      if (name === undefined) return undefined
      mended = mended === '' ? name : `${mended}/${name}`
    }
    const kind = this.#tree.kindOf(mended)
    const suggestion = kind === 'folder' && path.endsWith('/') ? `${mended}/` : mended
    return suggestion !== path && mended !== '' && (kind === 'file' || kind === 'folder') ? suggestion : undefined
  }

  #elsewhere(path: string): string | undefined {
    const nameOf = (file: string): string => fold(file.slice(file.lastIndexOf('/') + 1))
    if (this.#byName === undefined) {
      const byName = new Map<string, string | undefined>()
      for (const file of this.#files) byName.set(nameOf(file), byName.has(nameOf(file)) ? undefined : file)
      this.#byName = byName
    }
    return FOLDER_PAGE.test(nameOf(path)) ? undefined : this.#byName.get(nameOf(path))
  }
}
