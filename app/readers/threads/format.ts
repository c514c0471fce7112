import type { TextFormat } from '../reader';
import { JsonDumpReader } from './json-reader';
import { FORMAT_NAME } from './publisher';
import { TextDumpReader } from './text-reader';

export const threadDump: TextFormat = {
  name: FORMAT_NAME,
  description: 'thread dumps of jstack, jcmd and kill -3',
  createReader: (context) => new TextDumpReader(context),
  positionOf: () => null,
};

export const jsonThreadDump: TextFormat = {
  name: FORMAT_NAME,
  description: 'JSON thread dumps of JDK 25 and later',
  createReader: (context) => new JsonDumpReader(context),
  positionOf: () => null,
};
