import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState, type KeyboardEvent, type ReactElement } from 'react';
import { engine } from '../engine/connection';
import { latestOnly } from '../engine/latest';
import { LOG_SEARCH_ID, showLine } from '../state/log';
import { IconButton } from '../ui/IconButton';
import { shortcutText } from '../ui/shortcuts';

interface LogSearchProps {
  run: string;
  source: string;
  /** The line to search on from. */
  from: number;
  needle: string;
  onChange: (needle: string) => void;
}

const enqueue = latestOnly();

export function LogSearch({ run, source, from, needle, onChange }: LogSearchProps): ReactElement {
  const [status, setStatus] = useState('');

  function search(direction: 'next' | 'previous'): void {
    if (!needle) return;
    enqueue(async () => {
      setStatus('Searching…');
      const found = engine().search({ run, source, text: needle, from, direction });
      const line = await found.finally(() => setStatus(''));
      if (line === null) setStatus('No match');
      else showLine(source, line);
    });
  }

  function pressKey(event: KeyboardEvent<HTMLInputElement>): void {
    if (event.key === 'Enter') search(event.shiftKey ? 'previous' : 'next');
    else if (event.key === 'Escape') event.currentTarget.blur();
  }

  return (
    <search className="log-search pushed">
      <span className="muted" aria-live="polite">
        {status}
      </span>
      <input
        id={LOG_SEARCH_ID}
        className="field"
        type="search"
        aria-label="Search the log"
        placeholder={`Search (${shortcutText('Ctrl+F')})`}
        maxLength={1000}
        spellCheck={false}
        value={needle}
        onKeyDown={pressKey}
        onChange={({ target }) => {
          setStatus('');
          onChange(target.value);
        }}
      />
      <IconButton icon={ChevronUp} label="Previous match" shortcut="Shift+Enter" onClick={() => search('previous')} />
      <IconButton icon={ChevronDown} label="Next match" shortcut="Enter" onClick={() => search('next')} />
    </search>
  );
}
