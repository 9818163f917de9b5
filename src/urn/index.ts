export { UriError } from '../syntax/error.js'
export { type Catalog, locate } from './locate.js'
export { equivalentUrn, normalizeUrn } from './normalize.js'
export { isUrn, parseUrn, type Urn } from './parse.js'
