import type { ReactElement, ReactNode } from 'react';
import { formatCount } from '../../app/format';

export interface Badge {
  label: string;
  hint: string;
}

export interface Headline {
  figure: string;
  meaning: string;
  /** The line below. Absent parts are left out. */
  details: ReactNode[];
}

export const MEASURED: Badge = { label: 'measured', hint: 'Counted or timed by the VM itself.' };
export const DUMP_SAMPLES: Badge = {
  label: 'samples',
  hint: 'Thread dumps show who waited at a few moments. They say nothing of how long a wait took.',
};
export const UNTIMED: Badge = {
  label: 'untimed',
  hint: 'This evidence has no place on the time axis, so it is only ranked.',
};
export const PARTLY_UNTIMED: Badge = {
  label: 'partly untimed',
  hint: 'Some of this evidence has no place on the time axis. It is not charted, and counts in every range.',
};

export function HeadlineText({ headline, testId }: { headline: Headline; testId: string }): ReactElement {
  return (
    <div className="headline" data-testid={testId}>
      <p>
        <strong>{headline.figure}</strong> {headline.meaning}
      </p>
      <p className="headline-details">
        {headline.details.filter(Boolean).map((detail, index) => (
          <span key={index}>{detail} </span>
        ))}
      </p>
    </div>
  );
}

/** A headline's detail: a figure among words. */
export function detail(before: string, figure: string, after = ''): ReactElement {
  return (
    <>
      {before} <b>{figure}</b> {after}
    </>
  );
}

export function plural(count: number, noun: string): string {
  return count === 1 ? noun : `${noun}s`;
}

export function counted(count: number, noun: string): ReactElement {
  return detail('', formatCount(count), plural(count, noun));
}
