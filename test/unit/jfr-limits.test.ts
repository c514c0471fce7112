import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { cli } from '../support/cli';
import { fixturePath, pauseTotals, reportOf, withSession } from '../support/report';
import { scratchFolder } from '../support/scratch';
import { exited, lacksJdk, startJvm } from '../support/vms';

const SETTINGS = readFileSync(fixturePath('jfr/settings.jfc'), 'utf8');
const folder = scratchFolder();
afterAll(() => rmSync(folder, { recursive: true }));

/** Of a service with contended locks, whose waits take a few milliseconds. */
async function record(name: string, settings: string, ...flags: string[]): Promise<string> {
  const [jfc, recording] = [join(folder, `${name}.jfc`), join(folder, `${name}.jfr`)];
  writeFileSync(jfc, settings);
  const start = `-XX:StartFlightRecording=settings=${jfc},filename=${recording}`;
  await exited(startJvm(['-XX:+UseSerialGC', '-Xmx32m', start, ...flags], 'Locks', ['1.5']));
  return recording;
}

describe.skipIf(lacksJdk)(`what a recording cannot see ${lacksJdk}`, { timeout: 60_000 }, () => {
  const withoutMonitors = SETTINGS.replace(/(JavaMonitorEnter"><setting name="enabled">)true/, '$1false');

  test.each([
    ['coarse', SETTINGS.replaceAll('>1 ms<', '>2 s<'), /short ones were not recorded/, /Waits under 2 s/],
    ['partial', withoutMonitors.replaceAll('>1 ms<', '>2 s<'), /Only some kinds/, /JavaMonitorEnter switched off/],
  ])('does not clear the locks: %s settings', async (name, settings, title, blindSpot) => {
    const { findings, blindSpots } = await reportOf(await record(name, settings));
    expect(blindSpots).toContainEqual({ view: 'locks', text: expect.stringMatching(blindSpot) });
    expect(findings).toContainEqual(
      expect.objectContaining({ rule: 'lock-contention', status: 'unchecked', title: expect.stringMatching(title) }),
    );
  });

  test('names both thresholds where they differ, and is not compared with a recording of the higher', async () => {
    const coarse = SETTINGS.replaceAll('>1 ms<', '>2 s<');
    const fineParks = coarse.replace(/(ThreadPark">.*?)>2 s</s, '$1>1 ms<');
    const [mixed, even] = [await record('mixed', fineParks), await record('even', coarse)];
    const { waiting, blindSpots } = await reportOf(mixed);
    expect(waiting).toMatchObject({ leastThresholdMs: 1, thresholdMs: 2000 });
    expect(blindSpots).toContainEqual({ view: 'locks', text: expect.stringMatching(/^Some waits under 2 s/) });
    expect(cli(['compare', '--baseline', even, '--candidate', mixed, '--json']).stdout).toContain(
      'waits over 2000 ms; JavaMonitorEnter over 2000 ms, ThreadPark over 1 ms',
    );

    // Whichever comes last, the coarser recording of a run leaves its locks uncleared.
    const fine = fixturePath('jfr/jdk11-serial.jfr');
    for (const paths of [
      [even, fine],
      [fine, even],
    ]) {
      const { blindSpots } = await withSession(paths, (session) => session.runs[0].report(null));
      expect(blindSpots).toContainEqual({ view: 'locks', text: expect.stringMatching(/^Some waits under 2 s/) });
    }
  });

  test('keeps its pauses on the axis beside a GC log without stamps', async () => {
    const log = join(folder, 'unstamped.log');
    const recording = await record('stamped', SETTINGS, `-Xlog:gc:file=${log}:none`);
    const { time, pauses } = await reportOf(recording);
    const firstHalf = { from: time.from!, to: (time.from! + time.to!) / 2 };
    const totalsOf = (...paths: string[]) =>
      withSession(paths, (session) => pauseTotals(session.runs[0].report(firstHalf)));
    const alone = await totalsOf(recording);
    expect(alone[0]).toBeLessThan(pauses.count!);
    expect(await totalsOf(recording, log)).toEqual(alone);
  });
});
