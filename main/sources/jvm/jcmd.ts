import { spawn } from 'node:child_process';
import type { JvmProcess } from './jvm-process';

/** Longer than the 10 s that jcmd itself waits for a JVM to open its socket. */
export const JCMD_TIMEOUT_MS = 30_000;
const MAX_OUTPUT_CHARS = 1 << 20;
/** jcmd is a JVM too. These keep it from taking much of the machine from the one that we watch. */
const LEAN_VM = ['-J-Xmx32m', '-J-XX:+UseSerialGC', '-J-XX:TieredStopAtLevel=1'];
/** Not JAVA_TOOL_OPTIONS, which would load the service's agents into jcmd, and nothing that another user must not see. */
const PASSED_VARIABLES = /^(?:PATH|LANG|LC_\w+|TMPDIR|TE?MP|SystemRoot|USERNAME)$/i;

export interface JcmdResult {
  /** Both streams, without the line that repeats the pid. */
  text: string;
  /** 'interrupted': Ctrl-C came in the instant before it left our process group, so it has sent nothing. */
  ending: 'exited' | 'timedOut' | 'interrupted';
}

/** Runs one command. It signals the process, so only `Target`, which checks the process first, may call it. */
export function runJcmd(program: string, { pid, owner }: JvmProcess, command: readonly string[]): Promise<JcmdResult> {
  return new Promise((resolve, reject) => {
    const child = spawn(program, [...LEAN_VM, String(pid), ...command], {
      // The JVM's user may have written this program, so root must not run it. JDK 8 also answers only its own user.
      ...(process.geteuid?.() === 0 ? owner : null),
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => PASSED_VARIABLES.test(name))),
      cwd: '/',
      // In a process group of its own, a terminal's Ctrl-C does not reach it.
      detached: process.platform !== 'win32',
      windowsHide: true,
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    let output = '';
    const finish = (ending: JcmdResult['ending']): void => {
      clearTimeout(timer);
      const text = output.replaceAll('\r', '').replace(/^\d+:\n/m, '');
      resolve({ text: text.trim(), ending });
    };
    const timer = setTimeout(() => {
      child.kill('SIGKILL');
      finish('timedOut');
    }, JCMD_TIMEOUT_MS);
    child.on('close', (_, signal) => finish(signal === 'SIGINT' ? 'interrupted' : 'exited'));
    child.on('error', (error) => {
      clearTimeout(timer);
      reject(error);
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding('utf8').on('data', (text: string) => {
        if (output.length < MAX_OUTPUT_CHARS) output += text;
      });
    }
  });
}

/** jcmd joins its arguments with blanks and the JVM splits them again, so a path needs quotes of its own. */
export function pathOption(name: string, path: string): string {
  const quote = process.platform === 'win32' ? "'" : '"';
  return `${name}=${quote}${path}${quote}`;
}

/** The line of an answer that says what went wrong. */
export function gistOf(answer: string): string {
  const line = answer.split('\n', 1)[0].replace(/^(?:[\w.]+(?:Exception|Error): )+|\.$/g, '');
  return line === '' ? 'jcmd gave no answer' : line;
}
