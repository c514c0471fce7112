import type { Comparison } from '../../app/api';
import { bySide } from '../../app/compare/sides';
import { InputError } from '../../app/errors';
import { formatDuration } from '../../app/format';
import { REPORT_SCHEMA } from '../../app/queries/report';
import { comparisonOf } from '../engine/comparing';
import { loadSession } from '../engine/load';
import { comparisonNameOf, loadComparison, sidesOf } from '../engine/load-runs';
import { OpenSession } from '../engine/open-session';
import { closeAll } from '../sources/evidence';
import { openPaths } from '../sources/paths';
import { checkReportPath, checkSavePath, saveComparisonReport, saveSession } from './output';
import { print, printJson, warn, withProgress } from './terminal';
import { comparisonText } from './text/comparison';
import { parseDuration } from './times';

const GATE_FAILED = 1;

export interface CompareOptions {
  baseline?: string[];
  candidate?: string[];
  margin?: string;
  warmUp?: string;
  json?: boolean;
  html?: string;
  save?: string;
  failOn?: 'worse';
}

export async function compare(saved: string | undefined, options: CompareOptions): Promise<void> {
  const { json, html, save, failOn } = options;
  const settings = settingsOf(options);
  if (html !== undefined) await checkReportPath(html);
  if (save !== undefined) await checkSavePath(save);

  const session = new OpenSession('', () => {});
  try {
    await (saved === undefined ? readSides(session, options) : readSaved(session, saved, options));
    session.comparison &&= { ...session.comparison, ...settings };
    const comparison = comparisonOf(session);
    if (!comparison) throw new InputError(saved ?? session.name, 'holds no comparison');
    session.runs.flatMap((run) => run.problems()).forEach(warn);
    // A gate that compared nothing must not pass.
    if (!comparison.metrics.some(({ baseline, candidate }) => baseline !== null && candidate !== null)) {
      const after = comparison.warmUpMs > 0 ? ` after a warm-up of ${formatDuration(comparison.warmUpMs)}` : '';
      throw new InputError('The two sides', `have no figure in common${after}`);
    }

    const notes = session.notes.filter(({ run }) => run === null).map(({ text }) => text);
    if (json) printJson({ ...jsonOf(comparison), notes }, 2);
    else print(comparisonText(comparison, notes));
    if (html !== undefined) await saveComparisonReport(session, html);
    if (save !== undefined) await saveSession(session, save);
    if (comparison.verdict === failOn) process.exitCode = GATE_FAILED;
  } finally {
    await session.close();
  }
}

function settingsOf({ margin, warmUp }: CompareOptions): { margin?: number; warmUpMs?: number } {
  if (margin !== undefined && !/^\d{1,3}(?:\.\d+)?%?$/.test(margin))
    throw new InputError(`--margin ${margin}`, 'is not a percentage, such as 10');
  if (warmUp !== undefined && Number.isNaN(parseDuration(warmUp)))
    throw new InputError(`--warm-up ${warmUp}`, 'is not a duration, such as 30s or 2m');
  return {
    ...(margin !== undefined && { margin: parseFloat(margin) / 100 }),
    ...(warmUp !== undefined && { warmUpMs: parseDuration(warmUp) }),
  };
}

async function readSides(session: OpenSession, { baseline, candidate }: CompareOptions): Promise<void> {
  if (!baseline || !candidate)
    throw new InputError('compare', 'needs --baseline and --candidate, or a saved comparison');
  session.name = comparisonNameOf({ baseline, candidate });
  await withProgress(`Reading ${session.name}`, (work) =>
    loadComparison(session, sidesOf({ baseline, candidate }), work),
  );
}

async function readSaved(session: OpenSession, path: string, { baseline, candidate }: CompareOptions): Promise<void> {
  if (baseline ?? candidate) throw new InputError(path, 'is on neither side. Put it after --baseline or --candidate');
  const opened = await openPaths([path], true);
  if (opened.kind === 'logs') {
    await closeAll(opened.sets.flatMap(({ files }) => files));
    throw new InputError(path, 'is not a saved comparison. Give logs after --baseline and --candidate');
  }
  await withProgress(`Reading ${path}`, (work) => loadSession(session, opened, null, work));
}

function jsonOf(comparison: Comparison): object {
  const { repeated, verdict, headline, caveats, margin, warmUpMs, sides, metrics, differences } = comparison;
  return {
    schema: REPORT_SCHEMA,
    repeated,
    verdict,
    headline,
    caveats,
    margin,
    warmUpMs,
    ...bySide((side) =>
      sides[side].map(({ name, description, range, warmUp, settles }) => ({
        name,
        description,
        range,
        warmUp,
        settles,
      })),
    ),
    metrics: metrics.filter(({ verdict }) => verdict !== null),
    facts: metrics
      .filter(({ verdict }) => verdict === null)
      .map(({ name, label, unit, baseline, candidate, ratio, runs }) => ({
        name,
        label,
        unit,
        baseline,
        candidate,
        ratio,
        runs,
      })),
    differences,
  };
}
