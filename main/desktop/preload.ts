import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { ENGINE_PORT_MESSAGE, type DesktopApi, type DesktopCalls, type DesktopCommand } from '../../app/api';
import { channels, type CallReply } from './channels';

declare const window: { postMessage(message: string, origin: string, ports: unknown[]): void };

type DroppedFile = Parameters<typeof webUtils.getPathForFile>[0];

function call<Method extends keyof DesktopCalls>(method: Method): DesktopCalls[Method] {
  return (async (...request: unknown[]): Promise<unknown> => {
    const reply = (await ipcRenderer.invoke(channels.call, method, request)) as CallReply;
    if ('problem' in reply) throw new Error(reply.problem);
    return reply.answer;
  }) as DesktopCalls[Method];
}

const desktop: DesktopApi<DroppedFile> = {
  platform: process.platform,
  home: process.env[process.platform === 'win32' ? 'USERPROFILE' : 'HOME'],
  connect(onCommand) {
    ipcRenderer
      .removeAllListeners(channels.command)
      .on(channels.command, (_event, command: DesktopCommand) => onCommand(command));
    ipcRenderer.send(channels.connect);
  },
  pathOf: (file) => webUtils.getPathForFile(file),
  choosePaths: call('choosePaths'),
  chooseSavePath: call('chooseSavePath'),
  savePicture: call('savePicture'),
  rememberPaths: call('rememberPaths'),
  enableCommands: call('enableCommands'),
  setTheme: call('setTheme'),
  notify: call('notify'),
};

// A port cannot cross the context bridge, but it can be posted.
ipcRenderer.on(channels.enginePort, (event) => window.postMessage(ENGINE_PORT_MESSAGE, '*', event.ports));
contextBridge.exposeInMainWorld('desktop', desktop);
