import { defineConfig } from '@playwright/test';
import window from '../../playwright.config';

export default defineConfig<{ executablePath: string }>({
  ...window,
  globalSetup: './install.ts',
  reporter: [['list'], ['json', { outputFile: '../../test-results/installed.json' }]],
  outputDir: '../../test-results/installed',
  projects: [
    {
      name: 'guides',
      testDir: '../e2e',
      testMatch: 'investigations.spec.ts',
      use: { executablePath: '/opt/stallsight/stallsight-desktop' },
    },
    // Its last test uninstalls.
    { name: 'package', testDir: '.', dependencies: ['guides'] },
  ],
});
