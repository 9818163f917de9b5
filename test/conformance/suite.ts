import { readFileSync } from 'node:fs'
import { join } from 'node:path'

/** Given the folder of public data, yields named checks that throw when they fail. */
export type Suite = (data: string) => Iterable<[name: string, test: () => unknown]>

export function readJson(...path: string[]) {
  return JSON.parse(readFileSync(join(...path), 'utf8'))
}
