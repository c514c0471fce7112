import { defineConfig } from '@playwright/test';
import window from '../../playwright.config';

export default defineConfig({
  ...window,
  testDir: '.',
  // Its temporary folder is private, and the app runs as another user here.
  globalSetup: undefined,
  reporter: [['list'], ['json', { outputFile: '../../test-results/installed.json' }]],
  outputDir: '../../test-results/installed',
});
