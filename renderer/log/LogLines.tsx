import { useLayoutEffect, useRef, useState, type ReactElement } from 'react';
import type { RawLine, Requests, SourceState } from '../../app/api';
import type { Range } from '../../app/model/time';
import { engine } from '../engine/connection';
import { useAnswer } from '../engine/latest';
import { contains } from '../../app/time/ranges';
import { LINE_PX, LineScroller, scrollHeightOf, type Viewport } from './line-scroller';
import { LogLine } from './LogLine';
import { scrollAcrossToCurrentLine } from './sideways';

interface LogLinesProps {
  run: string;
  source: SourceState;
  /** Scrolled into view whenever it is a new object. Its last line is marked. */
  target: Range | null;
  eventLines: Range | null;
  needle: string;
}

/** Lines are fetched in steps of this many, with one step to spare on each side. */
const PAGE_LINES = 100;

function fetchLines(request: Requests['lines']): Promise<RawLine[]> {
  return engine().lines(request);
}

export function LogLines({ run, source, target, eventLines, needle }: LogLinesProps): ReactElement {
  const elementRef = useRef<HTMLDivElement>(null);
  const scrollerRef = useRef<LineScroller>(null);
  const [{ top, heightPx }, setViewport] = useState<Viewport>({ top: 0, heightPx: 0 });

  useLayoutEffect(() => {
    const scroller = elementRef.current && new LineScroller(elementRef.current, setViewport);
    scrollerRef.current = scroller;
    return (): void => scroller?.dispose();
  }, []);
  useLayoutEffect(() => scrollerRef.current?.setLines(source.lines), [source.lines]);
  useLayoutEffect(() => scrollerRef.current?.reveal(target), [target]);

  const rows = Math.ceil(heightPx / LINE_PX) + 1;
  const from = Math.max(0, Math.floor(top / PAGE_LINES) - 1) * PAGE_LINES + 1;
  const count = rows + 3 * PAGE_LINES;
  const fetched = useAnswer(fetchLines, { run, source: source.id, from, count }, Math.min(source.lines, from + count));
  const first = Math.floor(top) + 1;
  const shown = fetched?.filter(({ number }) => number >= first && number < first + rows) ?? [];
  const offsetPx = ((shown.at(0)?.number ?? first) - 1 - top) * LINE_PX;

  const targetIsShown = shown.some(({ number }) => number === target?.to);
  useLayoutEffect(() => {
    if (elementRef.current && targetIsShown) scrollAcrossToCurrentLine(elementRef.current);
  }, [target, targetIsShown]);

  return (
    <div className="log-lines" ref={elementRef} role="region" aria-label="Raw log" tabIndex={0}>
      <div style={{ height: scrollHeightOf(source.lines) }}>
        <div className="log-window" style={{ height: Math.min(heightPx, scrollHeightOf(source.lines)) }}>
          <div style={{ transform: `translateY(${Math.round(offsetPx)}px)` }}>
            {shown.map((line) => (
              <LogLine
                key={line.number}
                line={line}
                source={source}
                needle={needle}
                current={line.number === target?.to}
                ofEvent={eventLines !== null && contains(eventLines, line.number)}
              />
            ))}
          </div>
        </div>
      </div>
    </div>
  );
}
