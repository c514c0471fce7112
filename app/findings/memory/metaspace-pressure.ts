import { formatBytes, formatDuration } from '../../format';
import type { Slice } from '../../model/run';
import { firstAtLeast } from '../../model/table';
import { stretchOf } from '../jvm/floors';
import { noCauses } from '../jvm/advice';
import { gcRule } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { uptimeOf, WARM_UP_MS } from '../jvm/pause';
import { clear, sentences, type Ruling } from '../rule';

/** The JVM's last try before an OutOfMemoryError. */
const AT_LIMIT = /^(?:Last ditch|Metadata GC Clear Soft)/;
/** Nearly every JVM collects a few times as it loads its classes. */
const NOTABLE_MS = 1000;
const NOTABLE_LATE_COUNT = 3;
const GROWTH = { factor: 1.5, bytes: 64 * 2 ** 20, overMs: 30 * 60_000 };

const FIND_THE_LEAK =
  'Look for class loaders that are made again and again and never freed, as by redeployments, proxies or scripts: `jmap -clstats PID` lists them.';

export const metaspacePressure = gcRule({
  name: 'metaspace-pressure',
  subject: 'Metaspace pressure',
  appliesTo: ({ isOpenJ9 }) => !isOpenJ9,
  check(gc, cannotTell) {
    const { run, range, figures } = gc;
    const isFull = gc.hasAny('full');
    let late = 0;
    const fulls = gc.episode('metaspace', (tables, row, _index, { slice }) => {
      if (!isFull(tables, row)) return 0;
      if (uptimeOf(slice.placement, tables.pauses.columns.end[row]) > WARM_UP_MS) late++;
      return tables.pauses.columns.duration[row];
    });
    const jvm = Jvm.of(run, fulls.worst);
    const isAtLimit = figures.causes.some(({ name }) => AT_LIMIT.test(name));
    const used = figures.heap?.maxMetaspaceBytes;
    if (fulls.count > 0 && (isAtLimit || late >= NOTABLE_LATE_COUNT || fulls.totalMs >= NOTABLE_MS)) {
      const evidence = sentences(
        `Class metadata caused ${fulls.describe('full collection')}.`,
        !!used && `It reached ${formatBytes(used)}.`,
        isAtLimit && 'The JVM made its last try before an OutOfMemoryError.',
      );
      if (isAtLimit) {
        const advice = `Raise \`-XX:MaxMetaspaceSize\`, or \`-XX:CompressedClassSpaceSize\` if that is what the error names. If it fills again: ${FIND_THE_LEAK}`;
        return { ...fulls.found('Metaspace is at its limit', evidence, advice), isSevere: true };
      }
      const size = used ? `=${Math.ceil((used * 1.5) / 2 ** 25) * 32}m` : '';
      const raise = `Set \`-XX:MetaspaceSize${size}\`, above what the classes need, so that loading them causes no collection.`;
      return fulls.found(
        'Loading classes causes full collections',
        evidence,
        sentences(raise, late > 0 && FIND_THE_LEAK),
      );
    }

    const growth = run.memoEach('metaspace growth', range, run.slices('heap', range), steadyGrowth).findLast(Boolean);
    if (growth) return growth;
    if (gc.hasFullWithoutCause) return cannotTell(...noCauses(jvm));
    return clear(
      'Class metadata cost little',
      fulls.count > 0 ? `It caused ${fulls.describe('full collection')}.` : 'It caused no full collection.',
    );
  },
});

/** After warm-up, each quarter of the time must add its part. */
function steadyGrowth(slice: Slice): Ruling | null {
  const { tables, placement, from, to } = slice;
  const { end, metaspace } = tables.heap.columns;
  const start = end[from] + Math.max(0, WARM_UP_MS - uptimeOf(placement, end[from]) || 0);
  const spanMs = end[to - 1] - start;
  if (placement.dataset.clock === 'order' || spanMs < GROWTH.overMs) return null;
  // The least of each quarter, since unloading makes a saw of it.
  const lowest = [0, 1, 2, 3].map((quarter) => {
    const [first, last] = [quarter, quarter + 1].map((edge) => firstAtLeast(end, to, start + (spanMs * edge) / 4));
    const step = Math.ceil((last - first) / 1000);
    let least = -1;
    for (let row = first; row < last; row += step) if (metaspace[row] < (metaspace[least] ?? Infinity)) least = row;
    return least;
  });
  if (lowest.includes(-1)) return null;
  const sizes = lowest.map((row) => metaspace[row]);
  const rise = sizes[3] - sizes[0];
  const isSteady = sizes.slice(1).every((size, index) => size - sizes[index] >= rise / 6);
  if (!isSteady || rise < GROWTH.bytes || sizes[3] < sizes[0] * GROWTH.factor) return null;
  return {
    status: 'found',
    title: 'Metaspace keeps growing',
    evidence: `After warm-up it rose steadily from ${formatBytes(sizes[0])} to ${formatBytes(sizes[3])} in ${formatDuration(end[lowest[3]] - end[lowest[0]])}.`,
    advice: FIND_THE_LEAK,
    ...stretchOf(slice, lowest[0], lowest[3]),
  };
}
