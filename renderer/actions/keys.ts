import type { ViewName } from '../../app/session/manifest';
import { showKeys } from '../state/dialogs';
import { focusLogSearch } from '../state/log';
import { dismissError, useMessages } from '../state/messages';
import { changeView, runView, useWorkbench } from '../state/workbench';
import { clearPick, pickNeighbour, startNote } from './events';
import { backToLive, clearSelection, pan, showAll, zoom, zoomToSelection } from './navigation';

export const ZOOM_STEP = 1.4;
const PAN_STEP = 0.15;

interface Input {
  shown: string[];
  does: string;
  /** By `KeyboardEvent.key` in lower case. Absent for what the menu, a chart or the mouse handles. */
  keys?: Partial<Record<string, () => void>>;
}

/** Both what the keys do and the list that `?` shows. */
export const inputGroups: { title: string; inputs: Input[] }[] = [
  {
    title: 'Move',
    inputs: [
      { shown: ['W', 'S'], does: 'Zoom in, out', keys: { w: () => zoom(1 / ZOOM_STEP), s: () => zoom(ZOOM_STEP) } },
      { shown: ['Ctrl+wheel'], does: 'Zoom at the pointer' },
      { shown: ['A', 'D'], does: 'Pan left, right', keys: { a: () => pan(-PAN_STEP), d: () => pan(PAN_STEP) } },
      { shown: ['Shift+drag'], does: 'Pan' },
      { shown: ['0'], does: 'Show the whole run', keys: { 0: showAll } },
      { shown: ['L'], does: 'Back to live', keys: { l: backToLive } },
    ],
  },
  {
    title: 'Select',
    inputs: [
      { shown: ['Drag'], does: 'Select a range' },
      { shown: ['Enter', 'F'], does: 'Zoom to the selection', keys: { enter: zoomToSelection, f: zoomToSelection } },
      { shown: ['Esc'], does: 'Clear', keys: { escape: clearOneThing } },
      { shown: ['←', '→'], does: 'In a chart: move the crosshair' },
      { shown: ['Shift+←', 'Shift+→'], does: 'In a chart: select' },
    ],
  },
  {
    title: 'Inspect',
    inputs: [
      { shown: ['Click', 'Space'], does: 'In a chart: show the nearest event' },
      {
        shown: [',', '.'],
        does: 'Previous, next event',
        keys: { ',': () => pickNeighbour('previous'), '.': () => pickNeighbour('next') },
      },
      {
        shown: ['1', '2', '3'],
        does: 'Enlarge a view',
        keys: {
          1: () => toggleEnlarged('locks'),
          2: () => toggleEnlarged('pauses'),
          3: () => toggleEnlarged('queues'),
        },
      },
      { shown: ['Ctrl+F'], does: 'Search the log', keys: { 'ctrl+f': focusLogSearch } },
      { shown: ['M'], does: 'Add a note', keys: { m: startNote } },
    ],
  },
  {
    title: 'Session',
    inputs: [
      { shown: ['Ctrl+O'], does: 'Open logs or a session' },
      { shown: ['Ctrl+V'], does: 'Paste log text' },
      { shown: ['Ctrl+S'], does: 'Save to a file' },
      { shown: ['?'], does: 'List the keys', keys: { '?': showKeys } },
    ],
  },
];

export function toggleEnlarged(name: ViewName): void {
  changeView({ enlarged: useWorkbench.getState().session?.view.enlarged === name ? null : name });
}

function clearOneThing(): void {
  if (useMessages.getState().error) dismissError();
  else if (runView().selection) clearSelection();
  else if (runView().event) clearPick();
  else if (useWorkbench.getState().session?.view.enlarged) changeView({ enlarged: null });
}

function comesFrom(event: Event, selector: string): boolean {
  return event.target instanceof Element && event.target.closest(selector) !== null;
}

export function isTyping(event: Event): boolean {
  return comesFrom(event, 'input, textarea, dialog, select:open');
}

export function listenForKeys(): void {
  const inputs = inputGroups.flatMap((group) => group.inputs);
  window.addEventListener('keydown', (event) => {
    const withControl = event.ctrlKey || event.metaKey;
    if (event.defaultPrevented || event.altKey || (isTyping(event) && !withControl)) return;
    if (event.key === 'Enter' && comesFrom(event, 'button, summary, select, [role=separator]')) return;
    const key = (withControl ? 'ctrl+' : '') + event.key.toLowerCase();
    const action = inputs.find((input) => input.keys?.[key])?.keys?.[key];
    if (!action) return;
    event.preventDefault();
    action();
  });
}
