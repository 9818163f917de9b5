import fc from 'fast-check'

// Every property test is repeatable. SEED, and RUNS or MINUTES for each property, explore further.
const { SEED = 3986, RUNS = 500, MINUTES } = process.env
fc.configureGlobal({
  seed: Number(SEED),
  numRuns: MINUTES === undefined ? Number(RUNS) : Number.MAX_SAFE_INTEGER,
  interruptAfterTimeLimit: MINUTES === undefined ? undefined : Number(MINUTES) * 60_000,
})
