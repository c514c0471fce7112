import { firstAtLeast } from '../model/table';
import { percentilesOf } from '../queries/percentiles';
import { seededRandom } from './random';

const RESAMPLES = 300;
/** A resample's p99 lies among the durations above this percentile, so only they are counted. */
const TAIL_PERCENTILE = 95;

/**
 * The p99 of each of many resamples, by the stationary bootstrap: blocks of random length, here √n on
 * average, keep neighbouring pauses together.
 */
export function resampledP99s(durations: Float64Array): number[] {
  const { length } = durations;
  const [threshold] = percentilesOf(durations.slice(), [TAIL_PERCENTILE]);
  const tail: number[] = [];
  durations.forEach((ms, position) => ms > threshold && tail.push(position));
  const longestFirst = [...tail.keys()].sort((a, b) => durations[tail[b]] - durations[tail[a]]);
  const random = seededRandom();

  return Array.from({ length: RESAMPLES }, () => {
    const draws = new Uint32Array(tail.length);
    const draw = (from: number, to: number): void => {
      for (let at = firstAtLeast(tail, tail.length, from); at < tail.length && tail[at] < to; at++) draws[at]++;
    };
    for (let drawn = 0; drawn < length;) {
      const start = Math.floor(random() * length);
      const size = Math.min(length - drawn, 1 + Math.floor(-Math.log(1 - random()) * Math.sqrt(length)));
      draw(start, start + size);
      // A block that passes the end goes on from the start.
      draw(0, start + size - length);
      drawn += size;
    }
    let above = 0;
    const at = longestFirst.find((at) => (above += draws[at]) > length / 100);
    return at === undefined ? threshold : durations[tail[at]];
  });
}
