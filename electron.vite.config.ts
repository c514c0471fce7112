import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';

export default defineConfig({
  main: {
    build: {
      // The command line runs on plain Node too.
      target: 'node20',
      minify: true,
      sourcemap: true,
      rolldownOptions: {
        input: { desktop: 'main/desktop/main.ts', engine: 'main/desktop/engine-process.ts', cli: 'main/cli/main.ts' },
        // Chunks lie beside the entries, so that every module finds the app's folder the same way.
        // V8 folds a top-level `const` into the readers' loops, but not the `var` that it would become.
        output: { format: 'es', chunkFileNames: '[name]-[hash].js', topLevelVar: false },
      },
    },
  },
  preload: {
    build: {
      // A sandboxed preload script must be CommonJS.
      rolldownOptions: { input: 'main/desktop/preload.ts', output: { format: 'cjs', entryFileNames: 'preload.cjs' } },
    },
  },
  renderer: {
    root: 'renderer',
    plugins: [react()],
    build: { minify: true, chunkSizeWarningLimit: 2000, rolldownOptions: { input: 'renderer/index.html' } },
  },
});
