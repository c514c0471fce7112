import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { DesktopCommand } from '../../app/api';
import { commands, type CommandGroup, type CommandId } from '../../app/api/commands';
import type { Settings } from './settings';

const MAX_RECENT = 10;
const SEPARATOR: MenuItemConstructorOptions = { type: 'separator' };

/** The native menu: every command, and the recent files. */
export class AppMenu {
  private enabled = commands.map(({ id }) => id);

  constructor(
    private readonly settings: Settings,
    private readonly send: (command: DesktopCommand) => void,
  ) {
    this.build();
  }

  remember(paths: string[]): void {
    const others = this.settings.values.recent.filter((entry) => entry.join('\0') !== paths.join('\0'));
    this.settings.update({ recent: [paths, ...others].slice(0, MAX_RECENT) });
    this.build();
  }

  enable(ids: CommandId[]): void {
    this.enabled = ids;
    for (const { id } of commands) {
      const item = Menu.getApplicationMenu()?.getMenuItemById(id);
      if (item) item.enabled = ids.includes(id);
    }
  }

  private itemsOf(group: CommandGroup): MenuItemConstructorOptions[] {
    return commands
      .filter((command) => command.group === group)
      .map(({ id, title, keys }) => ({
        id,
        label: title,
        // A plain key would be taken from text fields.
        accelerator: keys?.find((key) => key.startsWith('Ctrl+'))?.replace('Ctrl', 'CmdOrCtrl'),
        enabled: this.enabled.includes(id),
        click: () => this.send({ type: 'command', id }),
      }));
  }

  private build(): void {
    const recent = this.settings.values.recent.map((paths) => ({
      // A single ampersand would mark an access key.
      label: paths.join(', ').replaceAll('&', '&&'),
      click: () => this.send({ type: 'open-paths', paths, follow: false }),
    }));
    const isMac = process.platform === 'darwin';
    const exceptOnMac = (...items: MenuItemConstructorOptions[]): MenuItemConstructorOptions[] => (isMac ? [] : items);

    const template: MenuItemConstructorOptions[] = [
      {
        label: '&File',
        submenu: [
          ...this.itemsOf('Open'),
          { label: 'Open recent', enabled: recent.length > 0, submenu: recent },
          SEPARATOR,
          ...this.itemsOf('Session'),
          SEPARATOR,
          ...this.itemsOf('Export'),
          ...exceptOnMac(SEPARATOR, { role: 'quit' }),
        ],
      },
      { role: 'editMenu' },
      {
        label: '&View',
        submenu: [
          ...this.itemsOf('View'),
          SEPARATOR,
          { role: 'zoomIn', label: 'Larger text', accelerator: 'CmdOrCtrl+=' },
          { role: 'zoomOut', label: 'Smaller text' },
          { role: 'resetZoom', label: 'Normal text size' },
          { role: 'togglefullscreen' },
        ],
      },
      { label: '&Go', submenu: [...this.itemsOf('Move'), SEPARATOR, ...this.itemsOf('Inspect')] },
      { label: '&Compare', submenu: this.itemsOf('Compare') },
      { label: '&Help', submenu: [...this.itemsOf('Help'), ...exceptOnMac({ role: 'about' })] },
    ];
    if (isMac) template.unshift({ role: 'appMenu' });
    if (isMac) template.splice(-1, 0, { role: 'windowMenu' });
    Menu.setApplicationMenu(Menu.buildFromTemplate(template));
  }
}
