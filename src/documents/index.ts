export type { Dialect } from './dialects.js'
export { type Extraction, type ExtractOptions, extractLinks } from './extract.js'
export { type DocumentFormat, formatOf } from './formats.js'
export type { Link, Problem, Span } from './link.js'
