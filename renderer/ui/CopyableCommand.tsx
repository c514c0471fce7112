import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { attempt, showToast } from '../state/messages';
import { IconButton } from './IconButton';

/** A longer word may not fit a narrow view. */
const LONGEST_UNBROKEN = 18;

export function CopyableCommand({ command }: { command: string }): ReactElement {
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(command);
    showToast('Copied to the clipboard.');
  }
  return (
    <div className="command">
      <code title={command}>
        {command
          .split(/( )/)
          .map((word, index) =>
            word === ' ' || word.length > LONGEST_UNBROKEN ? word : <span key={index}>{word}</span>,
          )}
      </code>
      <IconButton icon={Copy} label="Copy" onClick={() => void attempt(copy)} />
    </div>
  );
}
