export { UriError } from '../syntax/error.js'
export { type ParseOptions, parse, resolve, resolver, tryParse } from './resolve.js'
export type { Url } from './url.js'
