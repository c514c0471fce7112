// No reader sees a line that is plainly the service's, so none may have a use for one.
import { readFileSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { isServiceLine } from '../../app/readers/text/service-lines';
import { fixturePath } from '../support/report';
import { rowsOf } from '../support/rows';
import { samples } from '../support/samples';

vi.mock('../../app/readers/text/service-lines', { spy: true });

const PREFIXES = [
  '2027-01-02 15:00:00.123  INFO 1 --- [exec-7] c.s.Checkout : ',
  '2027-01-02T15:00:00.123+01:00 ERROR ',
  '15:00:00,123 [main] DEBUG c.s.Checkout - ',
  '02-Jan-2027 15:00:00.123 WARN [main] ',
  'INFO  [main] ',
  '{"@timestamp":"2027-01-02T15:00:00Z","message":"',
];

const isService = (text: string) => isServiceLine(text, 0, text.length);

test.each(PREFIXES)('a line that begins %s is the service’s', (prefix) => {
  expect(isService(`${prefix}order 17 was paid`)).toBe(true);
});

test.each([
  '15:00:00,123 INFO [stdout] [0.299s][info][gc] Using G1',
  'INFO   | jvm 1    | 2015/05/03 16:12:38 | Heap',
  '{"time":"2027-01-02T15:00:00Z","log":"Heap\\n"}',
  '2027-01-02T15:00:00.123Z [info] Using G1',
  '2027-01-02T15:00:00.123Z stdout F INFO paid',
  '2027-01-02T15:00:00.123456+00:00 error:',
])('%s is left to the wrappers and readers', (text) => {
  expect(isService(text)).toBe(false);
});

const texts = samples.filter((path) => !/\.(?:jfr|gz|lcnt)$/.test(path));

test.each(texts)('%s gives no fewer rows when the service’s words come before some lines', (path) => {
  const lines = readFileSync(fixturePath(path), 'utf8').split('\n').slice(0, 400);
  const glued = lines.map((text, index) => (index % 5 === 4 ? PREFIXES[index % PREFIXES.length] + text : text));
  const rows = () => ({ ...rowsOf([Buffer.from(glued.join('\n'))]), unread: null, problems: null });
  const withShortcut = rows();
  vi.mocked(isServiceLine).withImplementation(
    () => false,
    () => expect(withShortcut).toEqual(rows()),
  );
});

test('a record keeps its date behind a stamp and one word, which are no syslog header', () => {
  const record = '2016-12-29T15:29:01.404+0100: 4.364: [GC 90240K->31468K(225664K), 0.0334340 secs]';
  expect(rowsOf([Buffer.from(`2027-01-02T15:00:00.123Z ERROR ${record}`)])).toEqual(rowsOf([Buffer.from(record)]));
});
