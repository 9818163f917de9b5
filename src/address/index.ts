export { UriError } from '../syntax/error.js'
export { type Candidate, type ExpandOptions, expand, type Reason } from './expand.js'
export { History, type HistoryEntry, type HistoryOptions, type SavedHistory } from './history.js'
