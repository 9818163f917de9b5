import { TextDecoder } from '@exodus/bytes/encoding.js'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { byteCounter, byteOffsets } from '../../src/documents/byte-offsets.js'

test('offsets found by punctuation, in any order, are those found by decoding', () => {
  const encoding = fc.constantFrom('utf-8', 'euc-kr', 'euc-jp', 'shift_jis', 'big5', 'gb18030')
  const byte = fc.oneof(fc.constantFrom(...Buffer.from('<">\n a0\\é本😀')), fc.integer({ min: 0x80, max: 0xff }))
  fc.assert(
    fc.property(encoding, fc.array(byte, { maxLength: 30, size: 'max' }), fc.array(fc.nat()), (name, list, picks) => {
      const bytes = Uint8Array.from([...list, 0x3e])
      const text = new TextDecoder(name, { ignoreBOM: true }).decode(bytes)
      const toBytes = byteOffsets(bytes, text, name)
      for (const offset of picks.map((pick) => pick % (text.length + 1))) {
        expect(toBytes(offset)).toBe(byteCounter(bytes, name)(offset))
      }
    }),
  )
})
