import { resolve } from 'node:path';
import envPaths from 'env-paths';

/** The user's own data folder for Stallsight. */
export function stallsightHome(): string {
  return resolve(process.env.STALLSIGHT_HOME || envPaths('stallsight', { suffix: '' }).data);
}
