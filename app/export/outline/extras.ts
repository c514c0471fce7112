import { formatCompact, formatCount, formatDuration } from '../../format';
import type { RunReport } from '../../queries/report';
import { ranking, type Block } from './blocks';

// Evidence that belongs to none of the three views.

export function functionBlocks({ functions }: RunReport): Block[] {
  const rows = functions.map(({ name, calls, accMs, ownMs, suspends, suspendedMs }) => [
    name,
    formatCount(calls),
    formatDuration(accMs),
    formatDuration(ownMs),
    formatCount(suspends),
    formatDuration(suspendedMs),
  ]);
  return ranking(['Function', 'Calls', 'In all', 'Own', 'Suspends', 'Scheduled out'], rows);
}

export function cacheLineBlocks({ cacheLines, sources }: RunReport): Block[] {
  if (cacheLines.length === 0)
    return sources.some(({ formats }) => formats.includes('perf-c2c'))
      ? ['The report lists no shared cache line.']
      : [];
  return cacheLines.map(({ address, sharing, reason }) => `${address}: ${sharing} sharing. ${reason}`);
}

export function counterBlocks({ counters }: RunReport): Block[] {
  if (!counters) return [];
  const rows = counters.counters.map(({ name, unit, total, perSecond }) => [
    unit ? `${name} (${unit})` : name,
    total === null ? 'not counted' : formatCount(total),
    formatCompact(perSecond),
  ]);
  return [
    ...counters.cyclesPerInstruction.map(
      ({ core, value }) => `${value.toFixed(2)} cycles per instruction${core ? ` on ${core}` : ''}`,
    ),
    ...ranking(['Counter', 'Total', 'Per second'], rows),
  ];
}
