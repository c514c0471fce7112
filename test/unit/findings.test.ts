import { expect, test } from 'vitest';
import { fixturePath, fixtureText, reportOf, reportOfText } from '../support/report';

const finding = ({ findings }: Awaited<ReturnType<typeof reportOf>>, name: string) =>
  findings.find(({ rule }) => rule === name);

test('a deadlock is found and names its threads', async () => {
  const found = finding(await reportOf(fixturePath('threads/load-jdk17.txt')), 'deadlock');
  expect(found).toMatchObject({
    status: 'found',
    evidence: expect.stringMatching(/dead-a waits.*dead-b waits|dead-b waits.*dead-a waits/),
  });
});

test('threads that are merely blocked are no deadlock', async () => {
  const threads = fixtureText('threads/load-jdk17.txt').split('Found one Java-level')[0].split('\n\n');
  const report = await reportOfText(threads.filter((thread) => !/^"dead-b"|ReadWriteLock/.test(thread)).join('\n\n'));
  expect(finding(report, 'deadlock')?.status).toBe('clear');
  expect(report.threadDumps?.mostBlocked).toBeGreaterThan(0);
});

test('a dump that names no owner for a ReentrantLock rules out no deadlock', async () => {
  const threads = fixtureText('threads/load-jdk17.txt').split('Found one Java-level')[0].split('\n\n');
  const withoutOwners = threads.filter((thread) => !/^"dead-b"|Locked ownable synchronizers/.test(thread.trim()));
  expect(finding(await reportOfText(withoutOwners.join('\n\n')), 'deadlock')).toMatchObject({
    status: 'unchecked',
    evidence: expect.stringContaining('ReentrantLock'),
    advice: expect.stringContaining('Thread.print -l'),
  });
});

test('a report with no shared line clears false sharing, and other runs are not judged', async () => {
  expect(finding(await reportOf(fixturePath('perf/perf-c2c-6.1-empty.txt')), 'false-sharing')?.status).toBe('clear');
  expect(finding(await reportOf(fixturePath('jvm/jdk17-zgc.log')), 'false-sharing')).toBeUndefined();
});
