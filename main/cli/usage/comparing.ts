import type { Command } from 'commander';

export function declareComparing(_program: Command): void {}
