import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { DesktopCommand, MenuCommand } from '../../app/api';

export function setMenu(recent: readonly string[][], send: (command: DesktopCommand) => void): void {
  const item = (label: string, type: MenuCommand, accelerator?: string): MenuItemConstructorOptions => ({
    label,
    accelerator,
    click: () => send({ type }),
  });
  const recentItems = recent.map((paths) => ({
    // A single ampersand would mark an access key.
    label: paths.join(', ').replaceAll('&', '&&'),
    click: () => send({ type: 'open-paths', paths, follow: false }),
  }));

  const template: MenuItemConstructorOptions[] = [
    {
      label: '&File',
      submenu: [
        item('Open…', 'open', 'CmdOrCtrl+O'),
        item('Open Folder…', 'open-folder'),
        item('Follow a Live Log…', 'follow', 'CmdOrCtrl+Shift+O'),
        item('Attach to a JVM or Erlang Node…', 'attach'),
        { label: 'Open Recent', enabled: recent.length > 0, submenu: recentItems },
        { type: 'separator' },
        item('Add to This Run…', 'add-to-run'),
        item('Add Another Run…', 'add-run'),
        { type: 'separator' },
        item('Save Session…', 'save', 'CmdOrCtrl+S'),
        item('Close Session', 'close-session'),
        { type: 'separator' },
        { role: 'quit' },
      ],
    },
    { role: 'editMenu' },
    {
      label: '&View',
      submenu: [
        { role: 'resetZoom' },
        { role: 'zoomIn' },
        { role: 'zoomOut' },
        { type: 'separator' },
        { role: 'togglefullscreen' },
      ],
    },
    { label: '&Help', submenu: [item('Keys', 'show-keys'), { role: 'about' }] },
  ];
  Menu.setApplicationMenu(
    Menu.buildFromTemplate(process.platform === 'darwin' ? [{ role: 'appMenu' }, ...template] : template),
  );
}
