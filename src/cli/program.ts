import { Command } from 'commander'
import { addCheck } from './commands/check.js'
import { addDecode } from './commands/decode.js'
import { addDiff } from './commands/diff.js'
import { addEncode } from './commands/encode.js'
import { addExpand } from './commands/expand.js'
import { addKeygen } from './commands/keygen.js'
import { addLinks } from './commands/links.js'
import { addMv } from './commands/mv.js'
import { addNormalize } from './commands/normalize.js'
import { addParse } from './commands/parse.js'
import { addRecover } from './commands/recover.js'
import { addRelativize } from './commands/relativize.js'
import { addRelocate } from './commands/relocate.js'
import { addResolve } from './commands/resolve.js'
import { addRewrite } from './commands/rewrite.js'
import { addSeal } from './commands/seal.js'
import { addVerify } from './commands/verify.js'

/** From package.json, put in by the build. */
declare const VERSION: string

/** Commands load their libraries only when they run, so that each starts as fast as it can. */
export function createProgram(): Command {
  const program = new Command('basepoint')
    .description('Find every reference, choose its base (RFC 3986 §5.1) and resolve it. Never opens a connection.')
    .version(VERSION)
    .exitOverride()
    .addHelpText('after', '\nExit status: 0 fine, 1 findings, 2 the command could not do its job.')
  for (const add of [
    addLinks,
    addCheck,
    addMv,
    addRewrite,
    addRelocate,
    addRecover,
    addKeygen,
    addSeal,
    addVerify,
    addDiff,
    addParse,
    addResolve,
    addRelativize,
    addNormalize,
    addEncode,
    addDecode,
    addExpand,
  ])
    add(program)
  return program
}
