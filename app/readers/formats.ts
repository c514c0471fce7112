import { fprof } from './beam/fprof/format';
import { lcnt } from './beam/lcnt/format';
import { lcntSaved } from './beam/lcnt/saved';
import { msacc } from './beam/sched/msacc';
import { systemMonitor } from './beam/sched/system-monitor';
import { schedulerUtilization } from './beam/sched/utilization';
import { beamSamples } from './beam/samples/format';
import { hotspotLegacy } from './hotspot/legacy/format';
import { hotspotUnified } from './hotspot/unified/format';
import { attachedVm } from './jfr/attached-vm';
import { jfr } from './jfr/format';
import { openj9 } from './openj9/format';
import { perfC2c, perfStat } from './perf/format';
import type { BinaryFormat, TextFormat } from './reader';
import { jsonThreadDump, threadDump } from './threads/format';

/** Every text format. A line that the reader at work leaves is offered to the others in this order. */
export const textFormats: readonly TextFormat[] = [
  hotspotUnified,
  hotspotLegacy,
  openj9,
  lcnt,
  beamSamples,
  fprof,
  msacc,
  schedulerUtilization,
  systemMonitor,
  threadDump,
  jsonThreadDump,
  perfStat,
  perfC2c,
  attachedVm,
];

/** Every format that is known by its first bytes. */
export const binaryFormats: readonly BinaryFormat[] = [jfr, lcntSaved];
