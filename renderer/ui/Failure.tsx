import type { ReactElement } from 'react';

/** Why a dialog's last action failed, if it did. */
export function Failure({ text }: { text: string | null }): ReactElement | null {
  if (!text) return null;
  return (
    <p className="danger" role="alert">
      {text}
    </p>
  );
}
