import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { ENGINE_PORT_MESSAGE, type DesktopApi, type DesktopCommand } from '../../app/api';
import { channels } from './channels';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

type DroppedFile = Parameters<typeof webUtils.getPathForFile>[0];

const desktop: DesktopApi<DroppedFile> = {
  connect(onCommand) {
    ipcRenderer
      .removeAllListeners(channels.command)
      .on(channels.command, (_event, command: DesktopCommand) => onCommand(command));
    ipcRenderer.send(channels.connect);
  },
  choosePaths: (kind) => ipcRenderer.invoke(channels.choosePaths, kind) as Promise<string[]>,
  chooseSavePath: (name) => ipcRenderer.invoke(channels.chooseSavePath, name) as Promise<string | null>,
  pathOf: (file) => webUtils.getPathForFile(file),
  rememberPaths: (paths) => ipcRenderer.send(channels.rememberPaths, paths),
};

// A port cannot cross the context bridge, but it can be posted.
ipcRenderer.on(channels.enginePort, (event) => window.postMessage(ENGINE_PORT_MESSAGE, '*', event.ports));
contextBridge.exposeInMainWorld('desktop', desktop);
