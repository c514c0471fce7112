import { useCallback, useState, type ReactElement } from 'react';
import type { Comparison, Distribution } from '../../app/api';
import type { Canvas } from '../../app/chart/drawing';
import { describeOverlaidHistogram, describeOverlaidPercentiles } from '../../app/chart/overlaid';
import { formatCount, formatCountOf } from '../../app/format';
import { Chart, withoutTime } from '../chart/Chart';
import { changeComparisonView } from '../state/workbench';
import { Picker } from '../ui/choices';

const FORMS = { histogram: 'Histogram', percentiles: 'Percentiles' };
const NONE: Distribution = { name: '', counts: { baseline: 0, candidate: 0 }, bins: [], percentiles: [] };

function named(distributions: Distribution[], chosen: string | null): Distribution {
  return distributions.find(({ name }) => name === chosen) ?? distributions.at(0) ?? NONE;
}

export function Distributions({
  distributions,
  chosen,
}: {
  distributions: Distribution[];
  chosen: string | null;
}): ReactElement | null {
  const [form, setForm] = useState<keyof typeof FORMS>('histogram');
  const describe = useCallback(
    (comparison: Comparison, canvas: Canvas) =>
      (form === 'histogram' ? describeOverlaidHistogram : describeOverlaidPercentiles)(
        named(comparison.distributions, chosen),
        canvas,
      ),
    [form, chosen],
  );
  if (distributions.length === 0) return null;
  const { name, counts } = named(distributions, chosen);
  return (
    <section className="card aside-card distribution" aria-label="Distributions">
      <header className="row">
        <Picker
          label="Distribution"
          value={name}
          options={Object.fromEntries(distributions.map((offered) => [offered.name, offered.name]))}
          onChange={(distribution) => changeComparisonView({ distribution })}
        />
        <span className="muted truncated">
          {formatCount(counts.baseline)} against {formatCountOf(counts.candidate, 'pause')}
        </span>
      </header>
      <Chart
        name="distribution"
        answer="comparison"
        label={`${name}: both sides' durations, overlaid`}
        describe={describe}
        axisOf={withoutTime}
        controls={<Picker label="Form" value={form} options={FORMS} onChange={setForm} />}
      />
    </section>
  );
}
