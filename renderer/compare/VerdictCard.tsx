import { ArrowLeftRight } from 'lucide-react';
import type { ReactElement } from 'react';
import type { Comparison } from '../../app/api';
import { formatCountOf } from '../../app/format';
import type { SideName } from '../../app/session/manifest';
import { IconButton } from '../ui/IconButton';
import { PictureButton } from '../ui/PictureButton';
import { Prose } from '../ui/Sentences';
import { retest, swapSides } from './actions';
import { SideMark, VerdictMark } from './marks';
import { memberName, sideName } from './members';

/** The answer, before any of the evidence. */
export function VerdictCard({ comparison }: { comparison: Comparison }): ReactElement {
  const { verdict, headline, caveats, sides, outdated, metrics } = comparison;
  const gains = metrics.filter((metric) => metric.verdict === 'better').length;
  const side = (name: SideName): ReactElement => (
    <span className="row" data-testid={`${name}-side`} title={sides[name].map(memberName).join('\n')}>
      <SideMark side={name} /> <b className="truncated">{sideName(sides[name])}</b>
    </span>
  );
  return (
    <header className={`answer card is-${verdict}`}>
      <div className="answer-verdict">
        <h1 data-testid="verdict">
          <VerdictMark verdict={verdict} />
        </h1>
        {verdict !== 'better' && gains > 0 && (
          <p>
            overall, and <b>better in {formatCountOf(gains, 'figure')}</b>
          </p>
        )}
      </div>
      <div className="answer-text">
        <p className="answer-headline" data-testid="comparison-headline">
          <Prose text={headline} />
        </p>
        {caveats.length > 0 && (
          <p className="muted">
            <Prose text={caveats[0]} />
          </p>
        )}
        <div className="answer-sides row">
          {side('baseline')}
          <IconButton icon={ArrowLeftRight} label="Swap the sides" onClick={swapSides} />
          {side('candidate')}
        </div>
      </div>
      {outdated && (
        <button className="button" title="A live run has grown since this was judged" onClick={retest}>
          Judge again
        </button>
      )}
      <PictureButton name="Comparison" />
    </header>
  );
}
