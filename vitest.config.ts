import { defineConfig } from 'vitest/config'

// The tests that need Chromium run apart, with `--mode browser`.
export default defineConfig(({ mode }) => ({
  test: {
    include: [mode === 'browser' ? 'test/browser/*.browser.ts' : 'test/**/*.test.ts'],
    setupFiles: ['test/support/seed.ts'],
    testTimeout: process.env.MINUTES === undefined ? 120_000 : 0,
    hookTimeout: 60_000,
    isolate: false,
  },
}))
