import { recover } from '../../../src/site/change/recover.js'
import { intercepting } from './intercept.js'
import { CHANGES, run } from './scenario.js'

// Applies or recovers, and is killed on reaching the given file operation. If it survives, it prints how many it made.
const [job, root, moment] = process.argv.slice(2)
let count = 0
intercepting(
  () => count++ === Number(moment) && process.kill(process.pid, 'SIGKILL'),
  () => (job === 'apply' ? run(root, CHANGES) : recover(root)),
).then(() => process.stdout.write(String(count)))
