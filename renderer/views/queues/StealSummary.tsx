import './steals.css';
import type { ReactElement } from 'react';
import type { QueueFigures, Steals } from '../../../app/api';
import { formatCompact, formatCount, formatShare } from '../../../app/format';

const OUTCOMES: { key: Exclude<keyof Steals, 'rounds'>; name: string; hint: string }[] = [
  { key: 'success', name: 'success', hint: 'took a task from another worker' },
  { key: 'empty', name: 'empty', hint: 'found nothing to take' },
  { key: 'contended', name: 'contended', hint: 'lost the task to another thread' },
  { key: 'unexplained', name: 'failed', hint: 'failed; this table layout does not say why' },
];

/** How the workers' tries to steal ended, and what overflowed their queues. */
export function StealSummary({ queues }: { queues: Pick<QueueFigures, 'steals' | 'overflow'> }): ReactElement | null {
  const { steals, overflow } = queues;
  if (!steals) return null;
  // The old layout cannot tell empty from contended, and zeros would say that it can.
  const unexplainedOnly = steals.unexplained > 0 && steals.empty + steals.contended === 0;
  const outcomes = OUTCOMES.filter(({ key }) =>
    key === 'unexplained' ? steals.unexplained > 0 : key === 'success' || !unexplainedOnly,
  );
  return (
    <div className="steals" role="group" aria-label="Steals">
      <p className="row">
        <span>
          <b>{formatCount(steals.rounds)}</b> tries to steal
        </span>
        {overflow && <Overflow {...overflow} />}
      </p>
      {steals.rounds > 0 && (
        <>
          <div className="steal-bar">
            {outcomes.map(
              ({ key }) =>
                steals[key] > 0 && <i key={key} className={`steal-${key}`} style={{ flexGrow: steals[key] }} />,
            )}
          </div>
          <p className="row steal-outcomes">
            {outcomes.map(({ key, name, hint }) => (
              <span key={key} title={`${formatCount(steals[key])} ${hint}`}>
                <i className={`swatch steal-${key}`} /> <b>{formatShare(steals[key] / steals.rounds)}</b> {name}{' '}
              </span>
            ))}
          </p>
        </>
      )}
    </div>
  );
}

function Overflow({ pushes, max }: { pushes: number; max: number }): ReactElement {
  if (pushes === 0) return <span className="pushed">no overflow</span>;
  const hint = `${formatCount(pushes)} tasks did not fit their queue; at most ${formatCount(max)} at once`;
  return (
    <span className="pushed" title={hint}>
      overflow <b>{formatCompact(pushes)}</b>, peak <b>{formatCompact(max)}</b>
    </span>
  );
}
