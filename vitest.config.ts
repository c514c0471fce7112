import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/unit/**/*.test.ts'],
    globalSetup: 'test/support/scratch.ts',
    testTimeout: 120_000,
    reporters: ['default', 'json'],
    outputFile: 'test-results/unit.json',
  },
});
