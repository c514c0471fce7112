import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { themes } from '../../app/api';
import { replaceFile } from '../sessions/replace-file';

const settingsSchema = z.object({
  bounds: z.object({ x: z.int(), y: z.int(), width: z.int(), height: z.int() }).optional(),
  maximized: z.boolean().default(false),
  /** Newest first. Each entry is the paths of one run. */
  recent: z.array(z.array(z.string())).default([]),
  theme: z.enum(themes).default('system'),
  /** Where the last file was saved. */
  saveFolder: z.string().optional(),
});

export type SettingValues = z.infer<typeof settingsSchema>;

/** What the desktop remembers between starts. Losing it costs nothing, so no failure here is an error. */
export class Settings {
  values: SettingValues = settingsSchema.parse({});
  /** Resolves when all changes so far are on disk. */
  saved = Promise.resolve();
  private readonly path: string;

  constructor(folder: string) {
    this.path = join(folder, 'settings.json');
    try {
      this.values = settingsSchema.parse(JSON.parse(readFileSync(this.path, 'utf8')));
    } catch {
      // The first start.
    }
  }

  update(changes: Partial<SettingValues>): void {
    this.values = { ...this.values, ...changes };
    // A read-only home still gets a working app.
    this.saved = this.saved.then(() => replaceFile(this.path, [JSON.stringify(this.values)])).catch(() => {});
  }
}
