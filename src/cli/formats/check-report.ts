import type { CheckResult } from '../../site/check/finding.js'
import type { Paint } from './style.js'

/** One of `check`'s output formats. */
export type Report = (result: CheckResult, context: { strict: boolean; paint: Paint }) => Iterable<string>
