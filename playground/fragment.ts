// The page's fragment holds one case, as the pairs of a form: `#panel=resolve&reference=..%2Fg&base=…`.
import { maskPassword } from '../src/uri/password.js'
import type { Panel, Values } from './panel.js'

/** Just before a line, or a URL that stands within one. */
const URL_START = /(?<=\n)|(?=\b(?:https?|ftp|wss?):)|(?<!\b(?:https?|ftp|wss?):)(?=[/\\]{2})/i
/** A port that is no number, at the end of the text: a password whose `@` is yet to be typed. */
const UNFINISHED = /^((?:\w+:)?[/\\]{2}[^/?#:@[\s]*:)(?!\d*(?:[/?#\s"'<>)]|$))[^@\s]*(?=\s*$)/
/** People leave the scheme off `kim:pw@host`. In a few schemes, that shape is a plain address. */
const BARE_USER = /^(?!(?:mailto|sips?|xmpp|acct|news|cid|mid):[^:]*$)[^/:?#\n]*:(?![/\\])[^\n]*$/i

function withoutPasswords(text: string): string {
  return maskPassword(text)
    .split(URL_START)
    .map((piece) => maskPassword(piece).replace(UNFINISHED, '$1***'))
    .join('')
}

/** Replaces the fragment, so that typing adds nothing to the Back button's list. */
export function writeFragment({ id, controls }: Panel): void {
  const pairs = new URLSearchParams({ panel: id })
  for (const [name, { value }] of Object.entries(controls)) {
    const slashes = (name === 'typed' || (name !== 'text' && value.includes('@'))) && BARE_USER.test(value) ? '//' : ''
    pairs.set(name, withoutPasswords(slashes + value).slice(slashes.length))
  }
  history.replaceState(null, '', `#${pairs}`)
}

/** Any text reads as some pairs, so a malformed fragment cannot fail here. */
export function readFragment(): Values {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)))
}
