import { expect, test } from 'vitest'
import { parse, resolve, validate } from '../../src/index.js'

// Quadratic work would not finish, and a repeated group would overflow the stack.
const tenMegabytes = (unit: string) => unit.repeat(10_000_000 / Buffer.byteLength(unit))

test.each(['a', 'a/', '%41', 'é', '😀'])('10 MB of %s', (unit) => {
  const long = tenMegabytes(unit)
  expect(parse(`s://h/${long}`).path.length).toBe(long.length + 1)
  expect(resolve(long, 's://h/b') === `s://h/${long}`).toBe(true)
  expect(resolve('/g', `s://h/${long}`)).toBe('s://h/g')
  for (const start of ['', 's://', 's://h?', '#'])
    expect(validate(`${start}${long} `)?.index).toBe(start.length + long.length)
})

test.each(['../', './', 'a/../'])('10 MB of %s', (unit) => {
  expect(resolve(`${tenMegabytes(unit)}g`, 's://h/b')).toBe('s://h/g')
})

test.each([':', '@', '[', '[:'])('an authority of 10 MB of %s', (unit) => {
  expect(validate(`s://${tenMegabytes(unit)}]`)).toBeDefined()
})
