import type { PerfData } from './perf-data';

/** What the operating system tells about a JVM, without the JVM noticing. */
export interface JvmProcess {
  pid: number;
  /** Its pid as it sees it, which differs in a container. */
  innerPid: number;
  /** See `birthOf`. */
  birth: number;
  /** Null on Windows. */
  owner: { uid: number; gid: number } | null;
  user: string;
  /** Empty where the system does not tell. */
  commandLine: readonly string[];
  /** Where its JDK or JRE lies, as the JVM sees it. */
  home: string | null;
  /** What to put before a path of the JVM's to reach the file from here. Empty if we see the same files. */
  root: string;
  perfData: PerfData | null;
  /** What the system shows to be in the way of attaching. */
  obstacle: Obstacle | null;
}

/** Each is the rest of a sentence about the process. */
export const OBSTACLES = {
  missing: 'does not exist',
  thread: 'is a thread, not a process',
  notJvm: 'is not a JVM',
  exited: 'has exited',
  forbidden: 'cannot be attached: permission denied. Run Stallsight as the user who runs it, or as root',
  openJ9: 'is an OpenJ9 VM, and only HotSpot can be attached. Follow its -Xverbosegclog file instead',
  disabled: 'cannot be attached: it was started with -XX:+DisableAttachMechanism',
  reducedSignals: 'cannot be attached: it was started with -Xrs, so the signal that attaching sends could end it',
  unready: 'cannot be attached: it does not handle SIGQUIT, because it is still starting or runs with -Xrs',
  suspended: 'is suspended, and cannot answer until it is resumed',
  noJcmd: 'cannot be attached: no jcmd was found in its own JDK, in JAVA_HOME or on PATH. Install a JDK',
} as const;

export type Obstacle = keyof typeof OBSTACLES;

/** A JVM, or why the pid does not name one. */
export type Inspection = JvmProcess | Extract<Obstacle, 'missing' | 'thread' | 'notJvm' | 'forbidden'>;
