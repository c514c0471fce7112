import type { ReactElement } from 'react';
import type { Difference, Sides } from '../../app/api';
import { SIDES } from '../../app/compare/sides';
import { NO_DIFFERENCES } from '../../app/compare/wording';
import { Sentences } from '../ui/Sentences';

interface DifferencesProps {
  differences: Difference[];
  headings: Sides<string>;
}

/** The JDK, flags and load in which two sets of runs differ. */
export function WhatDiffers(props: DifferencesProps): ReactElement {
  return (
    <section className="card aside-card" aria-label="What differs">
      <h2>What differs</h2>
      <Differences {...props} />
    </section>
  );
}

function Differences({ differences, headings }: DifferencesProps): ReactElement {
  if (differences.length === 0) return <p className="muted">{NO_DIFFERENCES}</p>;
  return (
    <table className="differences" aria-label="What differs">
      <thead>
        <tr>
          <td />
          {SIDES.map((side) => (
            <th key={side}>{headings[side]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {differences.map((difference) => (
          <tr key={difference.label}>
            <th scope="row">{difference.topic === 'flags' ? <code>{difference.label}</code> : difference.label}</th>
            {SIDES.map((side) => (
              <td key={side}>{difference[side]}</td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Caveats({ caveats }: { caveats: string[] }): ReactElement | null {
  if (caveats.length === 0) return null;
  return (
    <section className="card aside-card" aria-label="Keep in mind">
      <h2>Keep in mind</h2>
      <Sentences sentences={caveats} />
    </section>
  );
}
