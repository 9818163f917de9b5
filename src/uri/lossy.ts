import { recompose, split } from './components.js'

/** Changes that may alter what a URI identifies. Each is off unless asked for. */
export interface LossyOptions {
  readonly dropFragment?: boolean | undefined
  /** Removes the user name and password. */
  readonly dropCredentials?: boolean | undefined
  /** Orders the query's pairs by name, as written. Pairs of one name keep their order. */
  readonly sortQuery?: boolean | undefined
}

function sortPairs(query: string): string {
  return query
    .split('&')
    .map((pair) => ({ pair, name: pair.split('=', 1)[0] as string }))
    .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)))
    .map(({ pair }) => pair)
    .join('&')
}

/** Applies the options to a reference that either dialect has normalized. */
export function applyLossy(text: string, { dropFragment, dropCredentials, sortQuery }: LossyOptions): string {
  if (!dropFragment && !dropCredentials && !sortQuery) return text
  const { scheme, authority, path, query, fragment } = split(text)
  return recompose({
    scheme,
    authority: dropCredentials ? authority?.slice(authority.indexOf('@') + 1) : authority,
    path,
    query: sortQuery && query !== undefined ? sortPairs(query) : query,
    fragment: dropFragment ? undefined : fragment,
  })
}
