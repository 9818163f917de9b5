import { toJson } from '../../site/json-lines.js'
import type { Report } from './check-report.js'

export const report: Report = function* ({ findings }) {
  for (const finding of findings) yield `${toJson({ ...finding, span: undefined, source: undefined })}\n`
}
