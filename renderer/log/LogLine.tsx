import escapeRegExp from 'escape-string-regexp';
import type { ReactElement, ReactNode } from 'react';
import type { RawLine, SourceState } from '../../app/api';
import { LINE_PX } from './line-scroller';
import { placeInFile } from '../../app/model/source';

interface LogLineProps {
  line: RawLine;
  source: SourceState;
  needle?: string;
  current?: boolean;
  ofEvent?: boolean;
}

export function LogLine({ line, source, needle, current, ofEvent }: LogLineProps): ReactElement {
  const place = placeInFile(source, line.number);
  const startsFile = place.line === 1 && source.files.length > 1;
  const classes = ['log-line', ofEvent && 'of-event', line.unread && 'unread', startsFile && 'starts-file'];
  return (
    <div className={classes.filter(Boolean).join(' ')} style={{ lineHeight: `${LINE_PX}px` }} aria-current={current}>
      <span
        className="line-number"
        style={{ width: `${String(source.lines).length + 4}ch` }}
        title={`${place.file}, line ${place.line}${line.unread ? '\nUnread: no reader knows this line' : ''}`}
      >
        {place.line}
      </span>
      <code>{needle ? withMatchesMarked(line.text, needle) : line.text}</code>
      {startsFile && <span className="line-file">{place.file}</span>}
    </div>
  );
}

function withMatchesMarked(text: string, needle: string): ReactNode[] {
  const pattern = new RegExp(`(${escapeRegExp(needle)})`, 'i');
  return text.split(pattern).map((part, index) => (index % 2 === 1 ? <mark key={index}>{part}</mark> : part));
}
