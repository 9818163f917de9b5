import type { SiteUrl } from '../site-url.js'
import type { Shift } from './shift.js'
import type { Style } from './spelling.js'

/** What planning any document needs to know. */
export interface Goal {
  readonly shift: Shift
  readonly style: Style | undefined
  /** The site as if it lay far below the root of its origin, where `..` always has somewhere to go. Only for moves. */
  readonly deepSite: SiteUrl | undefined
  /** Whether the files have moved already, so that some links may have been mended by hand. */
  readonly alreadyMoved: boolean
}
