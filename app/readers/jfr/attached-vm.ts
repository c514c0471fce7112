// What attaching notes about a JVM. A log that is added later has no banner, and the one event
// that names the version also holds the program's arguments, so our recording leaves it off.
import { detach } from '../../model/strings';
import { isTuningFlag } from '../gc/tuning-flags';
import { textOf, type TextFormat } from '../reader';
import { Timeline } from '../timeline';

const NAME = 'attached-jvm';
const START = 'Stallsight attached to JDK ';
const LINE = new RegExp(String.raw`^${START}([\w.+-]+), flags:((?: \S+)*)$`);

/** Of `options`, only the tuning flags are kept. */
export function attachedVmLine(version: string | null, options: readonly string[]): string {
  return [
    `${START}${/^\d[\w.+-]*/.exec(version ?? '')?.[0] ?? 'unknown'}, flags:`,
    ...options.filter(isTuningFlag),
  ].join(' ');
}

export const attachedVm: TextFormat = {
  name: NAME,
  description: 'its own note on an attached JVM',
  createReader({ source }) {
    const timeline = new Timeline(NAME, source, { runtime: 'HotSpot' });
    return {
      read(line) {
        const match = line.text.startsWith(START, line.start) && LINE.exec(detach(textOf(line)));
        if (!match) return 'unread';
        const [, version, rest] = match;
        const flags = rest.split(' ').slice(1);
        if (!flags.every(isTuningFlag)) return 'unread';
        timeline.describe(version === 'unknown' ? { flags } : { version, flags });
        return 'known';
      },
    };
  },
  positionOf: () => null,
};
