// The large Unicode and legacy-encoding tables, imported statically for bundlers. Node gets tables-node.ts.
export { normalizeEncoding } from '@exodus/bytes/encoding.js'
export { percentEncodeAfterEncoding } from '@exodus/bytes/whatwg.js'
export { toASCII, toUnicode } from 'tr46'
