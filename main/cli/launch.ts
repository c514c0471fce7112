#!/usr/bin/env node
// The entry of the command line.
import { requireCompiled } from './code-cache';

requireCompiled('./commands.js');
