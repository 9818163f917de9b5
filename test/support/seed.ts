import fc from 'fast-check'

// Every property test is repeatable. SEED and RUNS explore further.
fc.configureGlobal({ seed: Number(process.env.SEED ?? 3986), numRuns: Number(process.env.RUNS ?? 500) })
