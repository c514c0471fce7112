import './marks.css';
import { CircleCheck, CircleEqual, CircleHelp, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Verdict } from '../../app/api';
import { SIDE_STYLES } from '../../app/chart/side-styles';
import type { SideName } from '../../app/session/manifest';
import { SeriesMark } from '../chart/Legend';
import { seriesColour } from '../chart/palette';

const VERDICTS: Record<Verdict, { label: string; icon: LucideIcon }> = {
  worse: { label: 'Worse', icon: TriangleAlert },
  better: { label: 'Better', icon: CircleCheck },
  equivalent: { label: 'Equivalent', icon: CircleEqual },
  inconclusive: { label: 'Inconclusive', icon: CircleHelp },
};

/** A word and a shape, so that colour is never the only signal. */
export function VerdictMark({ verdict }: { verdict: Verdict }): ReactElement {
  const { label, icon: Icon } = VERDICTS[verdict];
  return (
    <span className={`verdict-mark is-${verdict}`}>
      <Icon /> {label}
    </span>
  );
}

export function SideMark({ side }: { side: SideName }): ReactElement {
  const { label, dot, series } = SIDE_STYLES[side];
  return (
    <span className="side-mark">
      <SeriesMark symbol={dot} colour={seriesColour(series)} /> {label}
    </span>
  );
}
