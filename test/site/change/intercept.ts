import fs from 'node:fs'
import { syncBuiltinESMExports } from 'node:module'

const OPERATIONS = /^(fsync|(?!exists|close)\w+Sync)$/

/**
 * Calls `before` ahead of each file operation that `work` makes; if it throws, the operation fails.
 * Syncs are skipped: they take the time, and only a power cut could tell.
 */
export async function intercepting(before, work) {
  const originals = Object.fromEntries(
    Object.keys(fs)
      .filter((name) => OPERATIONS.test(name))
      .map((name) => [name, fs[name]]),
  )
  let inHook = false
  for (const [name, original] of Object.entries(originals)) {
    fs[name] = (...args) => {
      if (inHook) return original(...args)
      inHook = true
      try {
        before(name, args)
      } finally {
        inHook = false
      }
      if (name === 'fsync') return args[1](null)
      return name === 'fsyncSync' ? undefined : original(...args)
    }
  }
  syncBuiltinESMExports()
  try {
    return await work()
  } finally {
    Object.assign(fs, originals)
    syncBuiltinESMExports()
  }
}
