import type { Checkpoint } from './checkpoint';

/** IPC between the main process and the preload script. Everything about evidence goes over the engine's port. */
export const channels = {
  connect: 'connect',
  enginePort: 'engine-port',
  command: 'command',
  call: 'call',
} as const;

/** A thrown error would reach the window with Electron's own words in front. */
export type CallReply = { answer: unknown } | { problem: string };

/** From the main process to the engine's. */
export type HostMessage = { type: 'connect' | 'close-session' | 'shut-down' } | { type: 'recover'; from: Checkpoint };

/** From the engine's process to the main one. */
export type EngineMessage =
  | { type: 'checkpoint'; changes: Partial<Checkpoint> }
  /** `problem` is null if the session is open again, or there was none. */
  | { type: 'recovered'; problem: string | null };
