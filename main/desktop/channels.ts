/** IPC between the main process and the preload script. Everything about evidence goes over the engine's port. */
export const channels = {
  connect: 'connect',
  enginePort: 'engine-port',
  command: 'command',
  choosePaths: 'choose-paths',
  chooseSavePath: 'choose-save-path',
  rememberPaths: 'remember-paths',
} as const;

/** From the main process to the engine's. */
export type HostMessage = 'connect' | 'shut-down';
