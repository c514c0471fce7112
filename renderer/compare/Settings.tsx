import type { ReactElement } from 'react';
import type { Comparison } from '../../app/api';
import { formatDuration } from '../../app/format';
import { MINUTE_MS, SECOND_MS } from '../../app/time/units';
import { useWorkbench } from '../state/workbench';
import { Picker } from '../ui/choices';
import { changePlan } from './actions';

const MARGINS = [0.02, 0.05, 0.1, 0.2, 0.5];
const WARM_UPS = [
  0,
  SECOND_MS,
  2 * SECOND_MS,
  5 * SECOND_MS,
  10 * SECOND_MS,
  30 * SECOND_MS,
  MINUTE_MS,
  2 * MINUTE_MS,
  5 * MINUTE_MS,
  10 * MINUTE_MS,
];
const FOUND = 'found';

export function formatMargin(margin: number): string {
  return `±${Number((margin * 100).toPrecision(3))}%`;
}

/** The usual values and the present one. Keys that look like integers would lose their order, hence the sign. */
function choices(usual: number[], present: number | null, format: (value: number) => string): Record<string, string> {
  const values = [...usual, ...(present === null ? [] : [present])].sort((a, b) => a - b);
  return Object.fromEntries(values.map((value) => [`+${value}`, format(value)]));
}

/** What the verdict depends on, apart from the runs. */
export function Settings({ comparison: { margin, warmUpMs } }: { comparison: Comparison }): ReactElement {
  const chosen = useWorkbench(({ session }) => session?.comparison?.warmUpMs ?? null);
  const formatWarmUp = (ms: number): string => (ms === 0 ? 'none' : formatDuration(ms));
  const warmUps: Record<string, string> = {
    [FOUND]: chosen === null ? `${formatWarmUp(warmUpMs)} (automatic)` : 'automatic',
    ...choices(WARM_UPS, chosen, formatWarmUp),
  };
  return (
    <>
      <span className="row muted pushed" title="Left out after each start of a VM">
        Warm-up left out
        <Picker
          label="Warm-up"
          value={chosen === null ? FOUND : `+${chosen}`}
          options={warmUps}
          onChange={(value) => changePlan(() => ({ warmUpMs: value === FOUND ? null : Number(value) }))}
        />
      </span>
      <span className="row muted" title="A change within the margin counts as no change">
        Margin
        <Picker
          label="Margin"
          value={`+${margin}`}
          options={choices(MARGINS, margin, formatMargin)}
          onChange={(value) => changePlan(() => ({ margin: Number(value) }))}
        />
      </span>
    </>
  );
}
