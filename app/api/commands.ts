export interface CommandInfo {
  title: string;
  /** As `Ctrl+Shift+O`, where Ctrl stands for Command on macOS. */
  keys?: string[];
  /** Other words that find it in the palette. */
  also?: string;
}

/** Every command, by group. The menu, the keys, the palette and the list of keys are all made from this. */
export const commandGroups = {
  Open: {
    open: { title: 'Open logs or a session…', keys: ['Ctrl+O'], also: 'file' },
    'open-folder': { title: 'Open a folder of logs…' },
    follow: { title: 'Follow a live log…', keys: ['Ctrl+Shift+O'], also: 'tail watch file' },
    'follow-source': {
      title: 'Follow a remote log, command or pattern…',
      also: 'ssh kubectl kubernetes docker journalctl systemd folder tail watch live',
    },
    attach: { title: 'Attach to a JVM or Erlang node…', also: 'live' },
    library: { title: 'Library…', keys: ['Ctrl+L'], also: 'sessions recent search rename delete trash' },
  },
  Session: {
    'add-to-run': { title: 'Add to this run…' },
    'add-run': { title: 'Add another run…' },
    note: { title: 'Add a note', keys: ['M'], also: 'annotate mark' },
    'stop-following': { title: 'Stop following', also: 'detach recording' },
    save: { title: 'Save the session to a file…', keys: ['Ctrl+S'], also: 'send share' },
    'close-session': { title: 'Close the session', also: 'home start' },
  },
  Compare: {
    compare: { title: 'Compare runs…', also: 'baseline candidate difference regression' },
    'mark-baseline': { title: 'Use this run or range as baseline', keys: ['B'], also: 'mark' },
    'mark-candidate': { title: 'Use this run or range as candidate', keys: ['C'], also: 'mark' },
    'swap-sides': { title: 'Swap baseline and candidate' },
    'open-fleet': { title: 'Open a fleet…', also: 'folder nodes cluster outlier' },
  },
  Export: {
    'export-report': { title: 'Export an HTML report…', keys: ['Ctrl+E'], also: 'share' },
    'export-tables': { title: 'Export the events as CSV…', also: 'spreadsheet tables' },
    'export-trace': { title: 'Export a Perfetto trace…', also: 'json chrome' },
    'export-picture': { title: 'Export the window as PNG…', also: 'picture image screenshot' },
  },
  Move: {
    'zoom-in': { title: 'Zoom in', keys: ['W'] },
    'zoom-out': { title: 'Zoom out', keys: ['S'] },
    'pan-left': { title: 'Pan left', keys: ['A'] },
    'pan-right': { title: 'Pan right', keys: ['D'] },
    'zoom-to-selection': { title: 'Zoom to the selection', keys: ['Enter', 'F'] },
    'show-all': { title: 'Show the whole run', keys: ['0'], also: 'reset zoom' },
    'back-to-live': { title: 'Back to live', keys: ['L'] },
  },
  Inspect: {
    'next-event': { title: 'Next event', keys: ['.'] },
    'previous-event': { title: 'Previous event', keys: [','] },
    'next-finding': { title: 'Next finding', keys: ['E'] },
    'previous-finding': { title: 'Previous finding', keys: ['Shift+E'] },
    'toggle-findings': { title: 'Show or hide the findings' },
    'search-log': { title: 'Search the log', keys: ['Ctrl+F'], also: 'find' },
    clear: { title: 'Clear the selection', keys: ['Esc'] },
  },
  View: {
    'show-timeline': { title: 'Show the timeline', keys: ['Ctrl+1'], also: 'run' },
    'show-comparison': { title: 'Show the comparison', keys: ['Ctrl+2'] },
    'show-fleet': { title: 'Show the fleet', keys: ['Ctrl+3'], also: 'nodes' },
    'enlarge-locks': { title: 'Enlarge lock contention', keys: ['1'] },
    'enlarge-pauses': { title: 'Enlarge GC pauses', keys: ['2'] },
    'enlarge-queues': { title: 'Enlarge task queues', keys: ['3'] },
    'toggle-layout': { title: 'Stack the views, or set them side by side', also: 'layout' },
    'toggle-clock': { title: 'Switch between clock and uptime', also: 'axis' },
    'theme-system': { title: 'Theme: as the system' },
    'theme-light': { title: 'Theme: light' },
    'theme-dark': { title: 'Theme: dark' },
  },
  Help: {
    palette: { title: 'Command palette', keys: ['Ctrl+K'] },
    'show-keys': { title: 'List the keys', keys: ['?'], also: 'help shortcuts keyboard' },
  },
} satisfies Record<string, Record<string, CommandInfo>>;

export type CommandGroup = keyof typeof commandGroups;
export type CommandId = { [Group in CommandGroup]: keyof (typeof commandGroups)[Group] }[CommandGroup];

export interface Command extends CommandInfo {
  id: CommandId;
  group: CommandGroup;
}

export const commands = Object.entries(commandGroups).flatMap(([group, members]) =>
  Object.entries<CommandInfo>(members).map(([id, info]) => ({ id, group, ...info })),
) as Command[];
