import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { Task } from '../../main/engine/work';
import { figuresIn, fixtureText, folderWith, reportOf, reportOfText, withSession } from '../support/report';

type Change = (text: string) => string | Uint8Array;

const eachLine = (wrap: (line: string, index: number) => string) => (text: string) =>
  `${text.trimEnd().split('\n').map(wrap).join('\n')}\n`;
const prefixed = (prefix: string) => eachLine((line) => prefix + line);
const STAMP = '2027-01-02T15:00:00.123456789Z';
const dockerEntry = (log: string) => JSON.stringify({ log, stream: 'stdout', time: STAMP }).replaceAll('>', '\\u003e');
const SERVICE_LINE = '2027-01-02 15:00:00.123  INFO 1 --- [main] c.s.Checkout : paid with token=hunter2';

const containers: Record<string, Change> = {
  CRLF: (text) => text.replaceAll('\n', '\r\n'),
  'a byte-order mark': (text) => `\uFEFF${text}`,
  'UTF-16 from PowerShell': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'no final newline': (text) => text.trimEnd(),
  'NULs from copy-truncate': (text) => '\0'.repeat(3_000_000) + text,
  gzip: (text) => gzipSync(text),
  'Docker’s JSON lines': eachLine((line) => dockerEntry(`${line}\n`)),
  'Docker’s JSON lines, split': eachLine(
    (line) => `${dockerEntry(line.slice(0, 30))}\n${dockerEntry(`${line.slice(30)}\n`)}`,
  ),
  CRI: prefixed(`${STAMP} stdout F `),
  'CRI with partial lines': eachLine((line, index) =>
    index % 3
      ? `${STAMP} stdout F ${line}`
      : `${STAMP} stdout P ${line.slice(0, 20)}\n${STAMP} stdout F ${line.slice(20)}`,
  ),
  'CRI with empty last parts': eachLine((line) => `${STAMP} stdout P ${line}\n${STAMP} stdout F `),
  'CRI with the other stream between the parts': eachLine(
    (line) =>
      `${STAMP} stdout P ${line.slice(0, 20)}\n${STAMP} stderr F ${SERVICE_LINE}\n${STAMP} stdout F ${line.slice(20)}`,
  ),
  'no-break spaces from an HTML mail': (text) => text.replaceAll('  ', '\xa0 '),
  'kubectl logs --timestamps': prefixed(`${STAMP} `),
  'kubectl logs --prefix --timestamps': prefixed(`[pod/checkout-7d9f/app] ${STAMP} `),
  Compose: prefixed('checkout-1  | '),
  'Compose in colour': prefixed('\x1b[36mcheckout_1  |\x1b[0m '),
  journald: prefixed('Jan 02 15:00:00 web-3 java[4242]: '),
  'journald with ISO dates': prefixed('2027-01-02T15:00:00+0100 web-3 java[4242]: '),
  syslog: prefixed('<14>1 2027-01-02T15:00:00.000Z web-3 java 4242 - - '),
  'a service wrapper': prefixed('INFO   | jvm 1    | 2015/05/03 16:12:38 | '),
  'mail quoting': eachLine((line) => `>> ${line}`.trimEnd()),
  'a quoted Compose log': prefixed('> checkout-1  | '),
  'the service’s own output': eachLine((line, index) => (index % 4 ? line : `${SERVICE_LINE} é${index}\n${line}`)),
  'megabytes of it first': (text) => `${SERVICE_LINE}\n`.repeat(30_000) + text,
};

describe.each([
  'jvm/jdk21-g1-debug.log',
  'task-queues/jdk25-shenandoah.log',
  'legacy/jdk8-g1-termination.log',
  'legacy/jdk8-cms-refs.log',
  'openj9/gencon.xml',
  'lcnt/periodic-cumulative.log',
])('%s', (file) => {
  const text = fixtureText(file);

  test.each(Object.keys(containers))('reads the same with %s, and again once shared', async (name) => {
    const clean = figuresIn(await reportOfText(text));
    const folder = folderWith({ log: containers[name](text) });
    const saved = join(folder, 'saved.stallsight');
    const report = await withSession([join(folder, 'log')], async (session) => {
      await session.saveAs(saved, new Task('save'));
      return session.runs[0].report(null);
    });
    expect(figuresIn(report)).toEqual(clean);
    expect(await reportOf(saved)).toEqual(report);
  });
});

describe('decorators', () => {
  const text = fixtureText('jvm/jdk21-g1-debug.log');
  const DECORATORS = /^\[([^\]]+)\]\[([\d.]+)s\](\[[^\]]+\])(\[[^\]]+\]) /gm;
  const redecorated = (make: (time: string, ms: number, level: string, tags: string) => string) =>
    text.replace(DECORATORS, (_, time, uptime, level, tags) =>
      make(time, Math.round(uptime * 1000), level, tags).replace(/.$/, '$& '),
    );
  const inZone = (time: string) => new Date(Date.parse(time) - 9.5 * 3_600_000).toISOString().replace('Z', '-0930');

  const forms: [string, string, string][] = [
    ['none', 'order', redecorated(() => '')],
    ['none, under a coloured prefix', 'order', prefixed('\x1b[36mshop_1  |\x1b[0m ')(redecorated(() => ''))],
    ['tags alone', 'order', redecorated((_time, _ms, _level, tags) => tags)],
    ['level alone', 'order', redecorated((_time, _ms, level) => level)],
    ['uptimemillis', 'uptime', redecorated((_time, ms) => `[${ms}ms]`)],
    [
      'timenanos and uptimenanos',
      'uptime',
      redecorated((_time, ms, level) => `[${ms + 987654}000000ns][${ms}000000ns]${level}`),
    ],
    ['the wall clock alone', 'wall', redecorated((time) => `[${time}]`)],
    ['timemillis', 'wall', redecorated((time, _ms, _level, tags) => `[${Date.parse(time)}ms]${tags}`)],
    ['another zone', 'wall', redecorated((time, ms, level, tags) => `[${inZone(time)}][${ms}ms]${level}${tags}`)],
    [
      'all of them',
      'wall',
      redecorated(
        (time, ms, level, tags) =>
          `[${time}][${time}][${(ms / 1000).toFixed(3)}s][${Date.parse(time)}ms][${ms}ms][web-3][4242][4250 ]${level}${tags}`,
      ),
    ],
    ['decimal commas', 'wall', text.replace(/(?<!:\d\d|Version: [\d.]*)(?<=\d)\.(?=\d)/g, ',')],
    ['the service’s unfinished line before some', 'wall', text.replace(/^(?=.*Pause)/gm, 'Loading... ')],
  ];

  test.each(forms)('%s', async (_name, clock, form) => {
    const [clean, report] = await Promise.all([reportOfText(text), reportOfText(form)]);
    expect(report.sources[0].unreadLines).toBe(0);
    expect({ ...report.pauses, stoppedShare: 0 }).toEqual({ ...clean.pauses, stoppedShare: 0 });
    for (const part of ['references', 'safepoints', 'workers', 'vm'] as const)
      expect(report[part]).toEqual(clean[part]);
    expect(report.time?.clock).toBe(clock);
    if (clock === 'wall') expect(report.time?.to).toBe(clean.time?.to);
    if (clock === 'order') expect(report.pauses.stoppedShare).toBeNull();
    else expect(report.pauses.stoppedShare).toBeCloseTo(clean.pauses.stoppedShare!, 2);
  });
});
