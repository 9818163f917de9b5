import { posix } from 'node:path'
import { percentDecode } from '../../syntax/percent.js'
import { parentOf } from './path-map.js'
import type { Shift } from './shift.js'

/** Only ASCII reads the same in every encoding that a file may be in. */
const WORD = /[a-z\d]+/gi

const wordsOf = (text: string): string[] => text.toLowerCase().match(WORD) ?? []

/**
 * Makes a test of whether a document can have no link that the moves affect, however it is parsed: it stays where it
 * is, and names nothing that moves.
 */
export function bystanderTest({ before, paths }: Shift): (path: string, text: string) => boolean {
  const stems = paths.moves.map(({ from }) => wordsOf(posix.parse(from).name)[0])
  // A link reaches an index file without naming it.
  const movesIndex = paths.moves.some(({ from }) => before.host.find(parentOf(from), false)?.path === from)
  if (stems.length === 0 || stems.includes(undefined) || movesIndex) return () => false
  const moving = new Set(stems)
  return (path, text) =>
    paths.get(path) === path && !wordsOf(`${text} ${percentDecode(text)}`).some((word) => moving.has(word))
}
