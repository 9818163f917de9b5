#!/usr/bin/env node
import { CommanderError } from 'commander'
import { createProgram } from './program.js'
import { EXIT, fail, quitOnClosedPipe } from './terminal.js'

quitOnClosedPipe()
createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    // Commander has already said what is wrong, or has shown the help that was asked for.
    if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? EXIT.fine : EXIT.failed
    else fail(error)
  })
