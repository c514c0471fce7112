import type { Axis, Finding } from '../../api';
import { formatCount, formatCountOf, formatDuration, formatTime } from '../../format';
import type { RunReport } from '../../queries/report';
import type { PanelName, ViewName } from '../../session/manifest';
import { formatRange } from '../../time/labels';
import { lineOf, type Block } from './blocks';
import { cacheLineBlocks, counterBlocks, functionBlocks } from './extras';
import { lockBlocks } from './locks';
import { besidePauseBlocks, pauseBlocks } from './pauses';
import { queueBlocks } from './queues';

export interface Section {
  title: string;
  view?: ViewName;
  /** The panel whose chart belongs here. */
  panel?: PanelName;
  blocks: Block[];
}

/** The evidence, after the findings. Sections with nothing to say are left out. */
export function sectionsOf(report: RunReport): Section[] {
  const viewOf = (view: ViewName, blocksOf: (report: RunReport) => Block[]): Block[] => {
    const missing = report.missing.find((missing) => missing.view === view);
    if (missing)
      return [missing.reason, ...missing.remedies.flatMap(({ label, command }) => [`${label}:`, { command }])];
    return [
      ...blocksOf(report),
      ...report.blindSpots.filter((spot) => spot.view === view).flatMap(({ text }) => ['', text]),
    ];
  };
  const sections: Section[] = [
    { title: 'Functions', blocks: functionBlocks(report) },
    { title: 'Cache lines', blocks: cacheLineBlocks(report) },
    { title: 'Hardware counters', panel: 'counters', blocks: counterBlocks(report) },
    { title: 'Lock contention', view: 'locks', panel: 'flameGraph', blocks: viewOf('locks', lockBlocks) },
    {
      title: 'GC pauses',
      view: 'pauses',
      panel: 'regions',
      blocks: [...viewOf('pauses', pauseBlocks), ...besidePauseBlocks(report)],
    },
    { title: 'Task queues', view: 'queues', blocks: viewOf('queues', queueBlocks) },
  ];
  return sections.filter(({ blocks }) => blocks.length > 0);
}

export function sourceLines({ sources }: RunReport): string[] {
  return sources.map(({ name, files, lines, unreadLines }) => {
    const rotated = files.length > 1 ? ` + ${files.length - 1} rotated` : '';
    return `${name}${rotated}: ${formatCountOf(lines, 'line')}, ${formatCount(unreadLines)} unread`;
  });
}

export function timeLine({ time }: RunReport, axis: Axis | null): string {
  if (!time || !axis || time.clock === 'order') return 'No time stamps';
  const { from, to, restarts, gaps } = time;
  return lineOf(
    `${formatTime(axis, from)} to ${formatTime(axis, to)} (${formatDuration(to - from)})`,
    restarts.length > 0 && formatCountOf(restarts.length, 'restart'),
    gaps.length > 0 && formatCountOf(gaps.length, 'gap'),
  ).join();
}

/** What a finding cost, and where to look. */
export function whereabouts({ lostMs, range, place }: Finding, axis: Axis | null): string[] {
  return lineOf(
    lostMs !== null && `${formatDuration(lostMs)} lost`,
    axis && range && formatRange(axis, range),
    place && `${place.file}, line ${formatCount(place.line)}`,
  );
}
