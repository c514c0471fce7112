import { describe, expect, it } from 'vitest';
import { hotspotLegacy } from '../../app/readers/hotspot/legacy/format';
import { ReadLog, readLog } from '../support/read-log';

// The lines here are made up, in the forms that HotSpot prints.
const K = 1024;
const BANNER = 'OpenJDK 64-Bit Server VM (25.1-b01) for linux-amd64 JRE (1.8.0_1-b01), built on Jan  1 2020';
const read = (...lines: string[]): ReadLog => readLog(lines.join('\n'));
const young = (uptime: string): string => `${uptime}: [GC (Allocation Failure)  90K->10K(200K), 0.0100000 secs]`;

describe('kinds and causes', () => {
  it.each([
    ['[GC-- [PSYoungGen: 9K->9K(9K)] 20K->25K(30K), 0.0200000 secs]', 'Young', 'promotion failed'],
    ['[ParNew 9K->1K(30K), 0.0200000 secs]', 'Young', ''],
    [
      '[GC pause (young) (initial-mark)-- 9M->9M(10M), 0.0200000 secs]',
      'Young (Concurrent Start)',
      'to-space exhausted',
    ],
    ['[GC pause (G1 Humongous Allocation) (mixed), 0.0200000 secs]', 'Young (Mixed)', 'G1 Humongous Allocation'],
    ['[GC cleanup 9M->8M(10M), 0.0200000 secs]', 'Cleanup', ''],
    ['[GC [1 CMS-initial-mark: 5K(20K)] 9K(30K), 0.0200000 secs]', 'Initial Mark', ''],
    ['[GC 9K(30K), 0.0200000 secs]', 'Initial Mark or Remark', ''],
    ['[Pause Final Mark (unload classes), 20.000 ms]', 'Final Mark', ''],
    ['[Pause Degenerated GC (Mark) 9M->1M(10M), 20.000 ms]', 'Degenerated GC', 'Mark'],
  ])('%s', (record, kind, cause) => {
    expect(read(`1.000: ${record}`).rows('pauses')).toMatchObject([{ kind, cause, duration: 20, end: 1020 }]);
  });
});

describe('records that others write into', () => {
  it('makes one full pause of a failed promotion, with references by part', () => {
    const log = read(
      '1.000: [GC (Allocation Failure) 1.000: [ParNew1.010: [WeakReference, 7 refs, 0.0010000 secs] (promotion failed): 90K->90K(100K), 0.1000000 secs]1.100: [CMS1.150: [CMS-concurrent-mark: 0.200/0.300 secs] [Times: user=9.00 sys=9.00, real=0.30 secs]',
      ' (concurrent mode failure)1.200: [PhantomReference, 2 refs, 3 refs, 0.0020000 secs]: 150K->60K(200K), 0.8000000 secs] 240K->60K(300K), [CMS Perm : 5K->4K(9K)], 0.9500000 secs] [Times: user=1.00 sys=0.10, real=0.95 secs]',
    );
    const cause = 'Allocation Failure, promotion failed, concurrent mode failure';
    expect(log.rows('pauses')).toMatchObject([
      { kind: 'Full', cause, duration: 950, userMs: 1000, firstLine: 1, line: 2 },
    ]);
    expect(log.rows('heap')).toMatchObject([{ youngAfter: 0, oldAfter: 60 * K, metaspace: 4 * K }]);
    expect(log.rows('concurrent')).toMatchObject([{ kind: 'Concurrent Mark', duration: 300, end: 1150 }]);
    expect(log.rows('references')).toMatchObject([
      { kind: 'Young', count: 7, ms: 1 },
      { kind: 'Full', count: 5, ms: 2 },
    ]);
  });

  it("does not take the CMS thread's bracket for the pause's", () => {
    const log = read(
      '0.900: [Preclean WeakReferences1.000: [GC (Allocation Failure) , 0.1000000 secs]1.000: [ParNew: 9K->1K(10K), 0.0100000 secs] 19K->11K(30K), 0.0110000 secs]',
    );
    expect(log.column('pauses', 'duration')).toEqual([11]);
  });

  it("does not take an unknown part's duration for the pause's, in a shared file either", () => {
    const log = read(
      '1.000: [GC remark 1.000: [secret work1.000: [GC ref-proc, 0.0010000 secs], 0.0020000 secs], 0.0030000 secs]',
    );
    expect(log.column('pauses', 'duration')).toEqual([3]);
    expect(log.sharedLines[0]).not.toContain('secret');
    expect(read(...log.sharedLines).figures).toEqual(log.figures);
  });

  it('reads stamps that two threads fused', () => {
    const log = read(young('7.000'), '7.2507.250: : [GC concurrent-mark-end, 0.2000000 secs]');
    expect(log.rows('concurrent')).toMatchObject([{ end: 7250, duration: 200 }]);
  });

  it('keeps class names out of what is shared', () => {
    const log = read(
      '1.000: [Full GC1.000: [Class Histogram:',
      ' num     #instances         #bytes  class name',
      '----------------------------------------------',
      '   1:           10           160  com.secret.Order',
      'Total           10           160',
      ', 0.1000000 secs]1.100: [Tenured[Unloading class com.secret.Proxy1]',
      '[Unloading class com.secret.Proxy2]',
      ': 50K->20K(90K), 0.3000000 secs] 60K->20K(100K), 0.4000000 secs]',
    );
    expect(log.column('pauses', 'duration')).toEqual([400]);
    expect(log.source.unreadLines).toBe(0);
    expect(log.sharedLines.join()).not.toContain('secret');
  });

  it('knows what G1’s diagnostic flags print', () => {
    const log = read(
      young('1.000'),
      '         115K ( 85.1%) by 41 Free regions',
      'Dead humongous region 10 size 2500016 start 0x00000000fda00000 length 3 with remset 0 code roots 0 is marked 0 reclaim candidate 1 type array 1',
      '### PHASE Post-Marking @ 0.833',
      '###',
      '###   OLD  0x00000000fd000000-0x00000000fd100000    1047752    1047752     462864             0.0      14728       5312',
    );
    expect(log.source.unreadLines).toBe(0);
  });

  it('leaves prose alone, also inside a record', () => {
    const prose = [
      'We see [Full GC lines, 3 secs] each',
      '[backup job, 0.5 secs]',
      '12:30:01 [GCP] upload',
      '}',
      '-----',
    ];
    const log = read('1.000: [GC pause (young)', ...prose, ', 0.0200000 secs]');
    expect(log.rows('pauses')).toMatchObject([{ kind: 'Young', duration: 20 }]);
    expect(log.source.unreadLines).toBe(prose.length);
    expect(read(...prose).source.datasets).toEqual([]);
  });
});

describe('time', () => {
  it("ends Shenandoah's announced pause at its second stamp", () => {
    const log = read(
      '1.000: [Pause Init Mark, start]',
      '    Using 2 of 2 workers for init marking',
      '1.005: [Pause Init Mark, 5.000 ms]',
    );
    expect(log.rows('pauses')).toMatchObject([{ end: 1005, duration: 5 }]);
  });

  it('puts an unstamped safepoint at the moment before it', () => {
    const stopped = 'Total time for which application threads were stopped: 0.0110000 seconds';
    expect(read(stopped, young('1.000'), stopped).column('safepoints', 'end')).toEqual([1000, 1010]);
  });

  it('keeps its times in a log that starts anywhere in its first stamp', () => {
    const stopped = 'Total time for which application threads were stopped: 0.0001000 seconds';
    const first = '2026-03-01T10:00:00.000+0000: 50008.500: ';
    for (const record of [stopped, '[GC pause (young), 0.0001000 secs]']) {
      const text = `${first}${record}\n2026-03-01T10:00:03.000+0000: ${young('50011.500')}`;
      for (let cut = 0; cut < first.length; cut++) {
        const timed = read(text.slice(cut)).source.datasets.filter(({ clock }) => clock !== 'order');
        expect(timed, text.slice(cut)).toMatchObject([{ clock: 'wall', to: Date.parse('2026-03-01T10:00:03.010Z') }]);
        const seconds = Math.round((timed[0].from - Date.parse('2026-03-01T10:00:00Z')) / 1000);
        expect(Math.abs(seconds), text.slice(cut)).toBeOneOf(cut <= first.indexOf('8.5') ? [0] : [0, 3]);
      }
    }
  });

  it('takes no fraction of a cut stamp for an uptime', () => {
    const log = read('500: [GC pause (young), 0.0001000 secs]', young('9.000'));
    expect(log.source.datasets.filter(({ clock }) => clock === 'uptime')).toMatchObject([
      { from: 9000, followsRestart: false },
    ]);
  });

  it('sees a restart in a banner, even where uptime does not fall', () => {
    const { datasets } = read(BANNER, young('1.000'), BANNER, young('2.000')).source;
    expect(datasets.map((dataset) => dataset.followsRestart)).toEqual([false, true]);
  });

  it('shows a pause as soon as its duration is written', () => {
    const log = new ReadLog();
    log.add('1.000: [GC pause (young), 0.0200000 secs]\n');
    expect(log.column('pauses', 'duration')).toEqual([20]);
  });

  it('places a line by the stamp of its record', () => {
    const position = hotspotLegacy.positionOf(`2026-03-01T10:00:00.000-0200: ${young('5.000')}`);
    expect(position).toMatchObject({ wall: Date.parse('2026-03-01T12:00:00Z'), uptime: 5000 });
    expect(hotspotLegacy.positionOf('5.000: order paid')).toBeNull();
  });
});
