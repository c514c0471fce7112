import type { VmFacts } from '../../model/dataset';
import { detach } from '../../model/strings';
import { numberAt } from '../text/numbers';
import type { Handlers } from './log';
import { stampReader } from './stamps';
import { isTuningOption, PLAIN_VALUE } from './vocabulary';

const ATTRIBUTES: Readonly<Record<string, (value: string) => VmFacts>> = {
  gcPolicy: (value) => ({ collector: value.replace('-Xgcpolicy:', '') }),
  maxHeapSize: (value) => ({ maxHeapBytes: Number(value) }),
  gcthreads: (value) => ({ gcWorkers: Number(value) }),
  numCPUs: (value) => ({ cpus: Number(value) }),
  'numCPUs active': (value) => ({ cpus: Number(value) }),
};

/** The head of each file. */
export const headerHandlers: Handlers = {
  verbosegc: (element, log) => () => {
    const version = element.textIn(log.line, 'version');
    log.recorder.timeline.describe({
      runtime: 'OpenJ9',
      ...(PLAIN_VALUE.test(version) && { version: detach(version) }),
    });
  },

  initialized(element, log) {
    const readStamp = stampReader(element);
    return () => {
      readStamp(log.line, log.stamp);
      // Rotation repeats the stanza, under a later id.
      if (numberAt(element.slot('id')) <= 1) log.beginVm();
      log.facts = { runtime: 'OpenJ9', flags: [] };
    };
  },

  attribute(element, log) {
    const name = element.words('name');
    if (!Object.hasOwn(ATTRIBUTES, name)) return null;
    return () => {
      const value = detach(element.textIn(log.line, 'value'));
      if (log.facts && PLAIN_VALUE.test(value)) Object.assign(log.facts, ATTRIBUTES[name](value));
    };
  },

  vmarg: (element, log) => () => {
    const option = element.textIn(log.line, 'name');
    if (isTuningOption(option)) log.facts?.flags?.push(detach(option));
  },

  '/initialized': (_, log) => () => {
    if (log.facts) log.recorder.timeline.describe({ ...log.facts, logsPauses: log.facts.collector !== 'metronome' });
    log.facts = null;
  },
};
