import type { Axis, Finding } from '../../../app/api';
import { lineOf } from '../../../app/export/outline/blocks';
import { sectionsOf, sourceLines, timeLine, whereabouts } from '../../../app/export/outline/sections';
import { incidentsOf } from '../../../app/findings/incidents';
import { disguisedSentences, stalledGroups, uncheckedByAdvice } from '../../../app/findings/outline';
import {
  formatCompact,
  formatCount,
  formatCountOf,
  formatDuration,
  formatShare,
  formatTime,
  lockName,
} from '../../../app/format';
import { describeVms } from '../../../app/queries/describe';
import type { RunReport } from '../../../app/queries/report';
import type { Note } from '../../../app/session/manifest';
import { indented, sectionsText } from './sections';
import { blockLines } from './table';

const LINE_WIDTH = 95;

export function reportText(report: RunReport, axis: Axis | null, notes: readonly Note[]): string {
  const description = describeVms([...report.vms, report.vm]);
  return sectionsText([
    [description ? `${report.name} (${description})` : report.name, [...sourceLines(report), timeLine(report, axis)]],
    ['Findings', findingLines(report.findings, axis)],
    ['Where the stalled time went', stalledLines(report)],
    ...sectionsOf(report).map(({ title, blocks }): [string, string[]] => [title, blocks.flatMap(blockLines)]),
    ['Notes', notes.map(({ time, text }) => (axis && time !== null ? `${formatTime(axis, time)}  ${text}` : text))],
  ]);
}

/** One line for `watch`. */
export function statusLine({ pauses, threadPauses, locks: [lock], workers, schedulers, sources }: RunReport): string {
  const lines = sources.reduce((sum, source) => sum + source.lines, 0);
  return lineOf(
    formatCountOf(lines, 'line'),
    pauses.count !== null && formatCountOf(pauses.count, 'pause'),
    pauses.maxMs !== null && `${formatShare(pauses.stoppedShare)} stopped, max ${formatDuration(pauses.maxMs)}`,
    ...threadPauses.map(({ name, count }) => `${name}: ${formatCount(count)}`),
    lock &&
      `${lockName({ ...lock, site: null })} ${lock.waitMs === null ? lock.evidence : `waited ${formatDuration(lock.waitMs)}`}`,
    typeof workers?.idleShare === 'number' && `workers ${formatShare(workers.idleShare)} idle`,
    schedulers &&
      `schedulers ${formatShare(schedulers.utilisation)} busy, run queue ${formatCompact(schedulers.meanQueueLength)}`,
  ).join();
}

/** A list after its label, on as many lines as it needs. */
function wrapped(label: string, items: readonly string[]): string[] {
  const lines: string[] = [];
  for (const item of items) {
    const last = lines.at(-1);
    if (last !== undefined && last.length + item.length < LINE_WIDTH) lines[lines.length - 1] = `${last} · ${item}`;
    else lines.push(`${last === undefined ? label : ' '} ${item}`);
  }
  return lines;
}

function findingLines(findings: readonly Finding[], axis: Axis | null): string[] {
  const details = (finding: Finding): string[] =>
    indented([...whereabouts(finding, axis), finding.evidence, finding.advice].filter(Boolean));
  const clear = findings.filter(({ status }) => status === 'clear').map(({ title }) => title);
  const paragraphs = [
    ...incidentsOf(findings).map(({ cause, others, severity }) => [
      `Found${severity === 'severe' ? ' (severe)' : ''}: ${cause.title}`,
      ...details(cause),
      ...indented(others.flatMap((other) => [`With it: ${other.title}`, ...details(other)])),
    ]),
    uncheckedByAdvice(findings).flatMap(([advice, unchecked]) => [
      ...unchecked.map(({ title, evidence }) => `Could not check: ${title}. ${evidence}`.trim()),
      ...indented(lineOf(advice)),
    ]),
    wrapped('Clear:', clear),
  ];
  return paragraphs.flatMap((lines) => (lines.length > 0 ? ['', ...lines] : []));
}

function stalledLines({ stalled }: RunReport): string[] {
  return [
    ...stalledGroups(stalled).flatMap(({ title, totalMs, parts }) => [
      `${title}: ${formatDuration(totalMs)}`,
      ...indented(
        lineOf(...parts.map(({ label, ms }) => `${label} ${ms === null ? 'not recorded' : formatDuration(ms)}`)),
      ),
    ]),
    ...disguisedSentences(stalled),
  ];
}
