import type { ReactElement } from 'react';
import { shortcutText } from './shortcuts';

export function Keys({ keys = [] }: { keys?: string[] }): ReactElement {
  return (
    <span className="keys">
      {keys.map((key) => (
        <kbd key={key}>{shortcutText(key)}</kbd>
      ))}
    </span>
  );
}
