export { type Fault, UriError, type UriErrorCode } from './syntax/error.js'
export {
  type BaseCandidates,
  type BaseSource,
  type PassedOver,
  type SelectBaseOptions,
  type SelectedBase,
  selectBase,
} from './uri/base.js'
export { type CharacterDescription, type CharacterRole, describeCharacter } from './uri/character.js'
export { type Component, decode, decodeBytes, type EncodeOptions, encode, repair } from './uri/encode.js'
export { explain } from './uri/explain.js'
export type { ExplainedComponent, Explanation, Step } from './uri/explanation.js'
export { fromFileUri, type Platform, toFileUri } from './uri/file.js'
export { format, type UriParts } from './uri/format.js'
export { toIri, toUri } from './uri/iri.js'
export { join } from './uri/join.js'
export { equivalent, type NormalizeOptions, normalize } from './uri/normalize.js'
export type { Pair } from './uri/pairs.js'
export { parse, tryParse, type Uri } from './uri/parse.js'
export { appendQueryPair, type QueryOptions, queryPairs, removeQueryPairs, setQueryPair } from './uri/query.js'
export { type RedactOptions, redact } from './uri/redact.js'
export type { RelativizeOptions } from './uri/reference.js'
export { relativize } from './uri/relativize.js'
export { type Credentials, credentials, type RequestForm, requestTarget } from './uri/request.js'
export { type ResolveOptions, resolve, resolver } from './uri/resolve.js'
export { isSameDocument } from './uri/same-document.js'
export { defaultPort } from './uri/schemes.js'
export { pathSegments, removeSegmentParams, type Segment, setSegmentName, setSegmentParam } from './uri/segments.js'
export { isIri, isIriReference, isUri, isUriReference, type Rule, validate } from './uri/validate.js'
