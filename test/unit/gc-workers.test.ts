import { join } from 'node:path';
import { expect, test } from 'vitest';
import { fixturePath, fixtureText, reportOf, reportOfText } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';

test.for([
  ['Serial', null],
  ['Parallel', 2],
  ['Z', 3],
] as const)(
  'a real JVM’s %s collector has the same workers in its log and its recording',
  async ([collector, workers], { skip }) => {
    skip(lacksJdk !== '', lacksJdk);
    const folder = scratchFolder();
    const flags = [`-XX:+Use${collector}GC`, '-Xmx128m', '-XX:ParallelGCThreads=2', '-XX:ConcGCThreads=3'];
    const outputs = ['-Xlog:gc*:file=gc.log', '-XX:StartFlightRecording=filename=gc.jfr'];
    await exited(startJvm([...flags, ...outputs], 'Churn', ['full:0'], folder));
    for (const path of [join(folder, 'gc.log'), join(folder, 'gc.jfr'), folder]) {
      const { vm, vms } = await reportOf(path);
      expect([vm, ...vms].map((facts) => facts?.gcWorkers)).toEqual([workers, ...vms.map(() => workers)]);
    }
  },
);

test('generational ZGC has the most workers that it may use', async () => {
  expect((await reportOf(fixturePath('jvm/jdk25-zgc-small-heap.log'))).vm?.gcWorkers).toBe(1);
});

test('of ZGC’s static workers, those count that run beside the service', async () => {
  const text = fixtureText('jvm/jdk17-zgc.log').replace('GC Workers: 1 (dynamic)', 'GC Workers: 2/5 (static)');
  expect((await reportOfText(text)).vm?.gcWorkers).toBe(2);
});

test('JDK 8 has no workers where it chose Serial by itself', async () => {
  const { vm } = await reportOfText(`CommandLine flags: -XX:ParallelGCThreads=2 -XX:+PrintGC -XX:+PrintGCDetails
0.100: [GC (Allocation Failure) 0.100: [DefNew: 8704K->1088K(9792K), 0.0020000 secs] 8704K->1200K(31680K), 0.0020000 secs]
`);
  expect(vm).toMatchObject({ collector: 'Serial', gcWorkers: null });
});
