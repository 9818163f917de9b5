// As tables.ts, but loaded on first use: most runs meet neither a non-ASCII host nor a legacy encoding.
import { createRequire } from 'node:module'
import type * as tables from './tables.js'

type Tables = typeof tables

function lazy<Name extends keyof Tables>(specifier: string, name: Name): Tables[Name] {
  let loaded: ((...parameters: unknown[]) => unknown) | undefined
  return ((...parameters: unknown[]): unknown => {
    loaded ??= createRequire(import.meta.url)(specifier)[name]
    return loaded?.(...parameters)
  }) as Tables[Name]
}

/** Loading this module also registers the multi-byte encoders that `percentEncodeAfterEncoding` needs. */
export const normalizeEncoding = lazy('@exodus/bytes/encoding.js', 'normalizeEncoding')
export const percentEncodeAfterEncoding = lazy('@exodus/bytes/whatwg.js', 'percentEncodeAfterEncoding')
export const toASCII = lazy('tr46', 'toASCII')
export const toUnicode = lazy('tr46', 'toUnicode')
