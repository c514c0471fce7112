import type { Example, LibraryEntry } from '../../app/api';
import { engine } from '../engine/connection';

/** What can be opened without choosing a file. */
export interface Offers {
  library: LibraryEntry[];
  examples: Example[];
  now: number;
}

export async function fetchOffers(): Promise<Offers> {
  const [library, examples] = await Promise.all([engine().library(), engine().examples()]);
  return { library, examples, now: Date.now() };
}
