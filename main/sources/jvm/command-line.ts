import { basename } from 'node:path';
import type { Obstacle } from './jvm-process';

/** Options of the `java` launcher whose value is the next word. */
const TAKES_VALUE =
  /^(?:-cp|-classpath|-p|-d|--(?:class-path|(?:upgrade-)?module-path|add-\w+|(?:limit|patch|describe)-modules?|enable-native-access|source))$/;

export interface JavaCommand {
  options: string[];
  /** The main class, module or jar. Null wherever it could be mistaken for one of the program's arguments. */
  main: string | null;
}

export function splitCommandLine([launcher = '', ...words]: readonly string[]): JavaCommand {
  if (basename(launcher) !== 'java') return { options: words.map((word) => word.replace(/^-J/, '')), main: null };
  const options: string[] = [];
  // An argument file may name the main class, and then all later words are the program's.
  let sawArgumentFile = false;
  for (let index = 0; index < words.length; index++) {
    const word = words[index];
    if (word.startsWith('@')) sawArgumentFile = true;
    else if (TAKES_VALUE.test(word)) index++;
    else if (word.startsWith('-') && !word.startsWith('--module=')) options.push(word);
    else return { options, main: sawArgumentFile ? null : word.replace(/^--module=/, '') };
  }
  return { options, main: null };
}

export function obstacleInOptions(options: readonly string[]): Obstacle | null {
  const isOn = (flag: string): boolean => options.lastIndexOf(`-XX:+${flag}`) > options.lastIndexOf(`-XX:-${flag}`);
  if (isOn('DisableAttachMechanism')) return 'disabled';
  return options.includes('-Xrs') || isOn('ReduceSignalUsage') ? 'reducedSignals' : null;
}
