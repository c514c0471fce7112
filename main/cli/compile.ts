// The build runs a typical command through this entry, which keeps the code that V8 compiled for it.
import { requireCompiled, writeCodeCaches } from './code-cache';

process.on('exit', writeCodeCaches);
requireCompiled('./commands.js');
