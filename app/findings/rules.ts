import { longProcessGc } from './beam/long-process-gc';
import { longSchedule } from './beam/long-schedule';
import { mailboxBacklog } from './beam/mailbox-backlog';
import { runQueueBacklog } from './beam/run-queue-backlog';
import { explicitGc } from './causes/explicit-gc';
import { gcLocker } from './causes/gc-locker';
import { toolPause } from './causes/tool-pause';
import { falseSharing } from './hardware/false-sharing';
import { collectorMisfit } from './host/collector-misfit';
import { gcStarved } from './host/gc-starved';
import { kernelTime } from './host/kernel-time';
import { longRemark } from './inside/long-remark';
import { slowReferenceProcessing } from './inside/reference-processing';
import { workerImbalance } from './inside/worker-imbalance';
import { lockContention } from './locks/contention';
import { deadlock } from './locks/deadlock';
import { allocationChurn } from './memory/allocation-churn';
import { humongousAllocation } from './memory/humongous-allocation';
import { metaspacePressure } from './memory/metaspace-pressure';
import { prematurePromotion } from './memory/premature-promotion';
import { risingLiveSet } from './memory/rising-live-set';
import { tightHeap } from './memory/tight-heap';
import { missingEvidence } from './missing-evidence';
import { scheduledOut } from './profiles/scheduled-out';
import type { Rule } from './rule';
import { longVmOperation } from './safepoints/long-vm-operation';
import { slowSafepoint } from './safepoints/slow-safepoint';
import { allocationStall } from './stops/allocation-stall';
import { concurrentModeFailure } from './stops/concurrent-mode-failure';
import { degeneratedGc } from './stops/degenerated-gc';
import { evacuationFailure } from './stops/evacuation-failure';
import { fallbackFullGc } from './stops/fallback-full-gc';
import { fullGcSpiral } from './stops/full-gc-spiral';
import { longPause } from './stops/long-pause';
import { stoppedTime } from './stops/stopped-time';

/** Every rule, causes before their effects: an incident is named after its first member. */
export const rules: readonly Rule[] = [
  deadlock,
  falseSharing,
  metaspacePressure,
  risingLiveSet,
  tightHeap,
  humongousAllocation,
  prematurePromotion,
  gcLocker,
  evacuationFailure,
  concurrentModeFailure,
  degeneratedGc,
  allocationStall,
  fullGcSpiral,
  fallbackFullGc,
  allocationChurn,
  slowReferenceProcessing,
  gcStarved,
  kernelTime,
  explicitGc,
  toolPause,
  workerImbalance,
  slowSafepoint,
  longVmOperation,
  lockContention,
  longProcessGc,
  longSchedule,
  runQueueBacklog,
  mailboxBacklog,
  scheduledOut,
  longRemark,
  longPause,
  stoppedTime,
  collectorMisfit,
  missingEvidence,
];
