import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';

/** From 0 to below 1, and the same each time, so that the same logs always get the same verdict. */
export function seededRandom(seed = 1): () => number {
  const generator = mersenne(seed);
  return () => uniformFloat64(generator);
}
