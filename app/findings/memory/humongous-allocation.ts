import { formatBytes, formatShare } from '../../format';
import { noCauses } from '../jvm/advice';
import { gcRule, usesCollector } from '../jvm/gc-rule';
import { Jvm } from '../jvm/jvm';
import { clear, sentences } from '../rule';

/** In a minute. */
const MIN_PAUSES = 20;
/** Of the pauses that have a cause. */
const NOTABLE_SHARE = 0.25;
const NOTABLE_MINUTE_MS = 250;

export const humongousAllocation = gcRule({
  name: 'humongous-allocation',
  subject: 'Humongous allocations',
  leadsTo: ['evacuation-failure', 'fallback-full-gc', 'allocation-churn'],
  appliesTo: usesCollector('G1'),
  check(gc, cannotTell) {
    const { run, figures } = gc;
    const pauses = gc.episode('humongous');
    const jvm = Jvm.of(run, pauses.worst);
    const withCause = figures.causes.reduce((count, cause) => count + cause.count, 0);
    if (withCause === 0 && figures.count > 0) return cannotTell(...noCauses(jvm));
    const isOutOfRoom = gc.hasAny('evacuationFailure', 'full');
    const failed = gc.episode('humongous', (tables, row) => Number(isOutOfRoom(tables, row))).count;
    const isFrequent = pauses.minute.count >= MIN_PAUSES && pauses.minute.ms >= NOTABLE_MINUTE_MS;
    const share = pauses.count / withCause;
    if (!isFrequent && !(failed > 0 && share >= NOTABLE_SHARE)) {
      const evidence = pauses.count > 0 ? `They caused ${pauses.describe('pause')}.` : 'They caused no pause.';
      return clear('Humongous allocations cost little', evidence);
    }
    const region = jvm.number('G1HeapRegionSize');
    return pauses.found(
      'Humongous allocations force collections',
      sentences(
        `Objects of half a region or more caused ${pauses.describe('pause')}: ${formatShare(share)} of all that name a cause.`,
        failed > 0 && 'G1 ran out of room in some of them.',
      ),
      `Raise \`-XX:G1HeapRegionSize\`${region ? ` from ${formatBytes(region)}` : ''} to over twice the size of those objects (at most ${(jvm.major ?? 0) >= 18 ? 512 : 32}m), or reuse the large buffers, or split them.`,
    );
  },
});
