import { z } from 'zod';
import { path, type RequestsOf } from './arguments';

export const sharingRequests = {
  saveAs: z.object({ path }),
};

type Requests = RequestsOf<typeof sharingRequests>;

export interface SharingApi {
  /** Writes a portable file, and says how many lines stayed out of it. Null if cancelled. */
  saveAs(request: Requests['saveAs']): Promise<{ withheldLines: number } | null>;
}
