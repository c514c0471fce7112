import type { ReactElement } from 'react';
import type { Missing } from '../../app/api';
import { CopyableCommand } from './CopyableCommand';

/** Why there is no data, and what would bring it. */
export function MissingNotice({ missing }: { missing: Missing }): ReactElement {
  return (
    <div className="missing">
      <p title={missing.reason}>{missing.reason}</p>
      {missing.remedies.map(({ label, command }) => (
        <figure key={label + command}>
          <figcaption>{label}</figcaption>
          <CopyableCommand command={command} />
        </figure>
      ))}
    </div>
  );
}
