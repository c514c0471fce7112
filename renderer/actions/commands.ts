import type { CommandId } from '../../app/api/commands';
import type { ViewName } from '../../app/session/manifest';
import { markShown, showMode, startComparison, swapSides } from '../compare/actions';
import { stepFinding } from '../findings/navigation';
import { chooseFleet } from '../fleet/actions';
import { showDialog } from '../state/dialogs';
import { toggleFindings } from '../state/findings';
import { focusLogSearch } from '../state/log';
import { changeView, hasBothClocks, runView, shownAxis, shownMode, shownRun, useWorkbench } from '../state/workbench';
import { clearPick, pickNeighbour, startNote } from './events';
import { exportPicture, exportReport, exportTables, exportTrace, save } from './exports';
import { backToLive, clearSelection, pan, showAll, zoom, zoomToSelection } from './navigation';
import { anotherRun, chooseAndOpen, closeSession, stopFollowing, thisRun } from './session';

export const ZOOM_STEP = 1.4;
const PAN_STEP = 0.15;

const always = (): boolean => true;
const inSession = (): boolean => useWorkbench.getState().session !== null;
const inRun = (): boolean => shownMode() === 'run' && shownRun() !== null;
const onAxis = (): boolean => shownAxis() !== null;
const whileLive = (): boolean => inRun() && Boolean(shownRun()?.live);
const withSelection = (): boolean => onAxis() && runView().selection !== null;
const withComparison = (): boolean => Boolean(useWorkbench.getState().session?.comparison);
const inViews = (): boolean => inRun() || onAxis();

function withBothClocks(): boolean {
  const axis = inRun() && shownAxis();
  return axis ? hasBothClocks(axis) : false;
}

/** When each command of `app/api/commands.ts` is available, and what it does. */
const behaviours: Record<CommandId, [available: () => boolean, run: () => unknown]> = {
  open: [always, () => chooseAndOpen('new-session')],
  'open-folder': [always, () => chooseAndOpen('new-session', { folder: true })],
  follow: [always, () => chooseAndOpen('new-session', { follow: true })],
  'follow-source': [always, () => showDialog('follow')],
  attach: [always, () => showDialog('attach')],
  library: [always, () => showDialog('library')],

  'add-to-run': [inRun, () => chooseAndOpen(thisRun())],
  'add-run': [inSession, () => chooseAndOpen(anotherRun())],
  note: [inSession, startNote],
  'stop-following': [whileLive, stopFollowing],
  save: [inSession, save],
  'close-session': [inSession, closeSession],

  compare: [always, startComparison],
  'mark-baseline': [inRun, () => markShown('baseline')],
  'mark-candidate': [inRun, () => markShown('candidate')],
  'swap-sides': [withComparison, swapSides],
  'open-fleet': [always, chooseFleet],

  'export-report': [() => inRun() || (shownMode() === 'compare' && withComparison()), exportReport],
  'export-tables': [inRun, exportTables],
  'export-trace': [() => inRun() && onAxis(), exportTrace],
  'export-picture': [inSession, () => exportPicture(document.body)],

  'zoom-in': [onAxis, () => zoom(1 / ZOOM_STEP)],
  'zoom-out': [onAxis, () => zoom(ZOOM_STEP)],
  'pan-left': [onAxis, () => pan(-PAN_STEP)],
  'pan-right': [onAxis, () => pan(PAN_STEP)],
  'zoom-to-selection': [withSelection, zoomToSelection],
  'show-all': [onAxis, showAll],
  'back-to-live': [whileLive, backToLive],

  'next-event': [inRun, () => pickNeighbour('next')],
  'previous-event': [inRun, () => pickNeighbour('previous')],
  'next-finding': [inRun, () => stepFinding('next')],
  'previous-finding': [inRun, () => stepFinding('previous')],
  'toggle-findings': [inRun, toggleFindings],
  'search-log': [inRun, focusLogSearch],
  clear: [inSession, clearOneThing],

  'show-timeline': [inSession, () => showMode('run')],
  'show-comparison': [inSession, () => showMode('compare')],
  'show-fleet': [inSession, () => showMode('fleet')],
  'enlarge-locks': [inViews, () => toggleEnlarged('locks')],
  'enlarge-pauses': [inViews, () => toggleEnlarged('pauses')],
  'enlarge-queues': [inViews, () => toggleEnlarged('queues')],
  'toggle-layout': [inRun, toggleLayout],
  'toggle-clock': [withBothClocks, toggleClock],
  'theme-system': [always, () => window.desktop.setTheme('system')],
  'theme-light': [always, () => window.desktop.setTheme('light')],
  'theme-dark': [always, () => window.desktop.setTheme('dark')],

  palette: [always, () => showDialog('palette')],
  'show-keys': [always, () => showDialog('keys')],
};

export function isAvailable(id: CommandId): boolean {
  return behaviours[id][0]();
}

export function runCommand(id: CommandId): void {
  const [available, run] = behaviours[id];
  if (available()) run();
}

/** Each command as a button's handler. */
export const menuActions = Object.fromEntries(
  Object.keys(behaviours).map((id) => [id, (): void => runCommand(id as CommandId)]),
) as Record<CommandId, () => void>;

export function toggleEnlarged(name: ViewName): void {
  changeView({ enlarged: useWorkbench.getState().session?.view.enlarged === name ? null : name });
}

function toggleLayout(): void {
  const stacked = useWorkbench.getState().session?.view.layout === 'stacked';
  changeView({ layout: stacked ? 'side-by-side' : 'stacked', enlarged: null });
}

function toggleClock(): void {
  changeView({ axis: useWorkbench.getState().session?.view.axis === 'wall' ? 'uptime' : 'wall' });
}

function clearOneThing(): void {
  if (runView().selection) clearSelection();
  else if (runView().event) clearPick();
  else if (useWorkbench.getState().session?.view.enlarged) changeView({ enlarged: null });
}
