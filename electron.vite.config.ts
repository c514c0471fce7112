import { execFileSync } from 'node:child_process';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'electron-vite';
import type { Plugin } from 'vite';

/** The packages ship the bundles, which need their libraries' notices. */
const LICENSES = { fileName: 'licenses.md' };

/** Between them, they have the readers and rules that large inputs need compiled. */
const TYPICAL_LOGS = ['examples/stall-gc.log.gz', 'examples/weak-g1.log.gz', 'test/fixtures/jfr/jdk21-g1.jfr'];

/** The main build is CommonJS, which starts faster than modules and whose compiled code can be kept. */
const compiledCommonJs: Plugin = {
  name: 'compiled-commonjs',
  generateBundle() {
    this.emitFile({ type: 'asset', fileName: 'package.json', source: '{ "type": "commonjs" }\n' });
  },
  writeBundle() {
    execFileSync(process.execPath, ['out/main/compile.js', 'report', '--json', ...TYPICAL_LOGS]);
  },
};

export default defineConfig({
  main: {
    plugins: [compiledCommonJs],
    resolve: { alias: { 'buffer-crc32': resolve('main/sessions/zip-checksum.ts') } },
    build: {
      // The command line runs on plain Node too.
      target: 'node20',
      license: LICENSES,
      minify: true,
      sourcemap: true,
      rolldownOptions: {
        input: {
          desktop: 'main/desktop/main.ts',
          engine: 'main/desktop/engine-process.ts',
          cli: 'main/cli/launch.ts',
          commands: 'main/cli/main.ts',
          compile: 'main/cli/compile.ts',
          'scan-worker': 'main/sources/jfr/scan-worker.ts',
        },
        // Chunks lie beside the entries, so that every module finds the app's folder the same way.
        // V8 folds a top-level `const` into the readers' loops, but not the `var` that it would become.
        output: {
          format: 'cjs',
          charset: 'ascii',
          dynamicImportInCjs: false,
          entryFileNames: '[name].js',
          chunkFileNames: '[name]-[hash].js',
          topLevelVar: false,
        },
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
    build: {
      license: LICENSES,
      minify: true,
      chunkSizeWarningLimit: 2000,
      rolldownOptions: { input: 'renderer/index.html' },
    },
  },
});
