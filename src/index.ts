export { type Fault, UriError, type UriErrorCode } from './syntax/error.js'
export {
  type BaseCandidates,
  type BaseSource,
  type PassedOver,
  type SelectBaseOptions,
  type SelectedBase,
  selectBase,
} from './uri/base.js'
export { format, type UriParts } from './uri/format.js'
export { parse, tryParse, type Uri } from './uri/parse.js'
export { type ResolveOptions, resolve, resolver } from './uri/resolve.js'
export { isIri, isIriReference, isUri, isUriReference, type Rule, validate } from './uri/validate.js'
