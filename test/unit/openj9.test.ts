import { describe, expect, it } from 'vitest';
import { openj9 } from '../../app/readers/openj9/format';
import { readLog } from '../support/read-log';
import { fixtureText } from '../support/report';

const M = 2 ** 20;
const TEN_O_CLOCK = Date.parse('2026-03-01T10:00:00Z');
const gencon = fixtureText('openj9/gencon.xml');

describe.each(['gencon', 'balanced', 'metronome', 'java6'])('%s', (name) => {
  it('is read whole, and shares nothing private but enough for the same rows', () => {
    const log = readLog(fixtureText(`openj9/${name}.xml`));
    const shared = readLog(log.sharedLines.join('\n'));
    expect(log.source.unreadLines).toBe(0);
    expect(log.sharedLines.join()).not.toContain('secret');
    expect(shared.figures).toEqual(log.figures);
    expect(shared.source.datasets[0].facts).toEqual(log.source.datasets[0].facts);
  });
});

describe('gencon', () => {
  const log = readLog(gencon);

  it('makes one pause of each exclusive access', () => {
    expect(log.rows('pauses')).toMatchObject([
      { kind: 'Young', cause: 'Allocation Failure', duration: 10.5, userMs: 20, workers: 4 },
      { kind: 'Concurrent Start', duration: 0.25 },
      { kind: 'Full', cause: 'Concurrent Mark End', duration: 40 },
      { kind: 'Full', cause: 'Allocation Failure, insufficient remaining tenure space', duration: 120, realMs: 119 },
    ]);
    expect(log.rows('safepoints')[0]).toMatchObject({ duration: 11, reachMs: 0.5 });
    expect(log.rows('concurrent')).toMatchObject([{ kind: 'Concurrent Mark', duration: 900 }]);
  });

  it('does not count the empty survivor space as used', () => {
    expect(log.rows('heap')[0]).toMatchObject({ before: 26 * M, after: 14 * M, youngAfter: 2 * M, capacity: 128 * M });
  });

  it('spans all the collections of one stop', () => {
    expect(log.rows('heap')[2]).toMatchObject({ before: 110 * M, after: 51 * M });
    expect(log.column('phases', 'name').slice(-4)).toEqual(['Scavenge', 'Mark', 'Sweep', 'Compact']);
    expect(log.column('references', 'count').slice(-2)).toEqual([10, 900]);
  });

  it('takes facts and tuning flags from the header', () => {
    const facts = { runtime: 'OpenJ9', collector: 'gencon', maxHeapBytes: 128 * M, gcWorkers: 4, cpus: 8 };
    expect(log.source.datasets[0].facts).toMatchObject({ ...facts, flags: ['-Xmx128m', '-Xgcpolicy:gencon'] });
  });

  it("is read among the service's output, XML included", () => {
    const mixed = readLog(gencon.replaceAll('<exclusive-start', '<event type="secret" />\nsecret... $&'));
    expect(mixed.figures).toEqual(log.figures);
    expect(mixed.source.unreadLines).toBe(4);
    expect(mixed.sharedLines.join()).not.toContain('secret');
  });

  it('is read from a mail that wraps its tags', () => {
    expect(readLog(gencon.replaceAll(' timestamp=', '\ntimestamp=').replace(/^/gm, '> ')).figures).toEqual(log.figures);
  });

  it('keeps the duration of a pause whose start is cut off', () => {
    const cut = readLog(gencon.slice(gencon.indexOf('<exclusive-end')));
    expect(cut.rows('pauses')[0]).toMatchObject({ kind: 'Unknown', duration: 10.5 });
  });

  it('tells a restart, with or without a header, from a rotation', () => {
    const later = gencon.replaceAll('T10:', 'T11:');
    const restarts = (second: string): boolean[] =>
      readLog(gencon, second).source.datasets.map((dataset) => dataset.followsRestart);
    expect(restarts(later)).toEqual([false, true]);
    expect(restarts(later.slice(later.indexOf('<exclusive-start')))).toEqual([false, true]);
    expect(restarts(later.replaceAll(' id="', ' id="100'))).toEqual([false]);
    expect(readLog(gencon, gencon).figures).toEqual(log.figures);
  });

  it('places a line by its timestamp', () => {
    const header = '<initialized id="1" timestamp="2026-03-01T10:00:00.000">';
    expect(openj9.positionOf(header)).toMatchObject({ wall: TEN_O_CLOCK, startsVm: true });
    expect(openj9.positionOf('<order timestamp="2026-03-01T10:00:00.000" />')).toBeNull();
  });
});

describe('other policies and formats', () => {
  it("keeps balanced's concurrent marking out of its pauses", () => {
    const log = readLog(fixtureText('openj9/balanced.xml'));
    expect(log.rows('pauses')).toMatchObject([
      { kind: 'Partial', duration: 8 },
      { kind: 'Global Mark', duration: 3 },
    ]);
    expect(log.column('concurrent', 'duration')).toEqual([55.5]);
  });

  it("says that Metronome's quanta are not counted", () => {
    const log = readLog(fixtureText('openj9/metronome.xml'));
    expect(log.rows('pauses')).toMatchObject([{ kind: 'Full', cause: 'out of memory', duration: 30 }]);
    expect([...log.source.problems].join()).toContain('Metronome');
  });

  it('reads the format of IBM Java 5 and 6', () => {
    const log = readLog(fixtureText('openj9/java6.xml'));
    expect(log.rows('pauses')).toMatchObject([
      { kind: 'Young', duration: 6.5, end: TEN_O_CLOCK + 1006.5 },
      { kind: 'Full', cause: 'System.gc()', duration: 80, end: TEN_O_CLOCK + 4080 },
    ]);
    expect(log.rows('heap')[0]).toMatchObject({ before: 15 * M, after: 7 * M, capacity: 60 * M });
  });
});
