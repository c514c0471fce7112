import { Copy } from 'lucide-react';
import type { ReactElement } from 'react';
import { attempt, showToast } from '../state/messages';
import { IconButton } from './IconButton';

export function CopyableCommand({ command }: { command: string }): ReactElement {
  async function copy(): Promise<void> {
    await navigator.clipboard.writeText(command);
    showToast('Copied to the clipboard.');
  }
  return (
    <div className="command">
      <code title={command}>
        {/* It breaks at spaces and after punctuation, and within a word only where that is too long. */}
        {command
          .split(/(\s+)|(?<=[,:=+])/)
          .map((word = '', index) => (word.trim() ? <span key={index}>{word}</span> : word))}
      </code>
      <IconButton icon={Copy} label="Copy" onClick={() => void attempt(copy)} />
    </div>
  );
}
