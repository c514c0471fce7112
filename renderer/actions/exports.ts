import type { Exported, Requests, SaveKind } from '../../app/api';
import { formatCountOf } from '../../app/format';
import { engine } from '../engine/connection';
import { figuresScope } from '../state/answers';
import { attempt, showToast } from '../state/messages';
import { flushView } from '../state/view-storage';
import { shownMode, shownRun, useWorkbench } from '../state/workbench';

export type CsvTable = Omit<Requests['exportTable'], 'path'>;

function fileName(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

function suggestedName(part?: string): string {
  return [useWorkbench.getState().session?.name, part].filter(Boolean).join(' - ');
}

/** Asks where to, writes, and tells the user what `write` has to say. Null from it means cancelled. */
function writeTo(kind: SaveKind, name: string, write: (path: string) => Promise<string | null>): void {
  void attempt(async () => {
    const path = await window.desktop.chooseSavePath(kind, name);
    if (path === null) return;
    await flushView();
    const remark = await write(path);
    if (remark !== null) showToast(`Saved ${fileName(path)}. ${remark}`);
  });
}

export function save(): void {
  writeTo('session', suggestedName(), async (path) => {
    const saved = await engine().saveAs({ path });
    if (!saved) return null;
    void window.desktop.rememberPaths([path]);
    return saved.withheldLines === 0
      ? 'No lines stayed out.'
      : `${formatCountOf(saved.withheldLines, 'line')} stayed out: it holds only the lines that Stallsight knows.`;
  });
}

/** Exports what the figures on show cover: the selection, the visible range or the whole run. */
function exportRange(
  kind: SaveKind,
  part: string,
  write: (request: Requests['exportReport']) => Promise<Exported>,
): void {
  const run = shownRun();
  if (!run) return;
  const { range, scope } = figuresScope();
  writeTo(kind, suggestedName(part), async (path) => {
    return (await write({ run: run.id, range, path })) && `It covers the ${scope}.`;
  });
}

export function exportReport(): void {
  if (shownMode() !== 'compare') return exportRange('html', 'report', (request) => engine().exportReport(request));
  writeTo('html', suggestedName('comparison'), async (path) => {
    return (await engine().exportComparison({ path })) && 'It covers the comparison.';
  });
}

export function exportTables(): void {
  exportRange('folder', 'events', (request) => engine().exportTables(request));
}

export function exportTrace(): void {
  exportRange('trace', 'trace', (request) => engine().exportTrace(request));
}

export function exportTable(title: string, table: CsvTable): void {
  writeTo('csv', suggestedName(title), async (path) => {
    return (await engine().exportTable({ path, ...table })) && `It has ${formatCountOf(table.rows.length, 'row')}.`;
  });
}

export function exportPicture(element: Element, title?: string): void {
  void attempt(async () => {
    element.scrollIntoView({ block: 'nearest' });
    // Hides the buttons and messages.
    document.body.classList.add('posing');
    try {
      const { x, y, width, height } = element.getBoundingClientRect();
      const path = await window.desktop.savePicture(suggestedName(title), { x, y, width, height });
      if (path !== null) showToast(`Saved ${fileName(path)}.`);
    } finally {
      document.body.classList.remove('posing');
    }
  });
}
