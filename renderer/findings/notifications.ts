import type { RunState } from '../../app/api';
import { Alerts } from '../../app/findings/alerts';
import { engine } from '../engine/connection';
import { changeView, useWorkbench } from '../state/workbench';
import { showFinding } from './navigation';

/** Between two looks at one run. */
const REST_MS = 2000;
/** A command can replay an old log at any time. By a clock that names its zone, this is too old to be news. */
const STALE_MS = 10 * 60_000;

interface Watch {
  alerts?: Alerts;
  revision?: number;
  isBusy: boolean;
}

/** Watches every live run, whatever is on show, and raises one desktop notification for each new severe incident. */
export function notifyOfSevereFindings(): void {
  const watches = new Map<string, Watch>();

  function check(): void {
    const { session, task, engines } = useWorkbench.getState();
    const live = new Map(
      session?.runs.filter((run) => run.live).map((run) => [`${engines}/${session.id}/${run.id}`, run]),
    );
    for (const key of watches.keys()) if (!live.has(key)) watches.delete(key);
    for (const [key, run] of live) {
      // A run has caught up once the task that opened it has ended.
      if (!watches.has(key) && !task) watches.set(key, { isBusy: false });
      const watch = watches.get(key);
      if (!watch || watch.isBusy || watch.revision === run.revision) continue;
      Object.assign(watch, { isBusy: true, revision: run.revision });
      // It fails only if the run has gone, and the views report an engine that has.
      void look(run, watch)
        .catch(() => {})
        .then(() =>
          setTimeout(() => {
            watch.isBusy = false;
            check();
          }, REST_MS),
        );
    }
  }

  useWorkbench.subscribe(check);
}

async function look({ id, name, axis }: RunState, watch: Watch): Promise<void> {
  if (!watch.alerts) {
    const findings = await engine().findings({ run: id, range: null });
    watch.alerts = new Alerts(axis?.span.to ?? -Infinity, findings, Date.now());
    return;
  }
  const range = axis && watch.alerts.rangeUpTo(axis.span.to);
  if (axis && !range) return;
  const findings = await engine().findings({ run: id, range });
  const isDated = axis?.clock === 'wall' && axis.zoneMinutes !== null;
  const fresh = findings.filter((finding) => !isDated || !finding.range || finding.range.to > Date.now() - STALE_MS);
  const news = watch.alerts.newsIn(fresh, Date.now());
  if (!news) return;

  const { cause } = news;
  const session = useWorkbench.getState().session?.id;
  void window.desktop.notify(`${name}: ${cause.title}`, cause.evidence.replaceAll('`', '')).then((wasClicked) => {
    if (!wasClicked || session !== useWorkbench.getState().session?.id) return;
    changeView({ mode: 'run', run: id });
    showFinding(cause);
  });
}
