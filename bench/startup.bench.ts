import { compare } from './compare.js'
import { CLI, node } from './process.js'

// The target is to take at most 1.6 times as long as Node does to start at all.
await compare({
  work: 'basepoint resolve, whole process',
  target: 1 / 1.6,
  rounds: 30,
  basepoint: () => node(CLI, 'resolve', '../g', '--base', 'http://a/b/c/d'),
  peers: { 'node -e 0': () => node('-e', '0') },
})
