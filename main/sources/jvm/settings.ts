type Settings = Readonly<Record<string, string>>;

/** Half the shortest wait that must be seen. It also caps a thread at 1,000 events a second; 0 wrote 14 MB/s. */
export const WAIT_THRESHOLD_MS = 1;

const WAIT: Settings = { threshold: `${WAIT_THRESHOLD_MS} ms`, stackTrace: 'true' };
const EVERY: Settings = { threshold: '0 ms', stackTrace: 'false' };
const ONCE_A_CHUNK: Settings = { period: 'beginChunk' };

// No event here holds the environment, properties or arguments. A JDK ignores the events that it lacks.

const ALWAYS: Readonly<Record<string, Settings>> = {
  JavaMonitorEnter: WAIT,
  ThreadPark: WAIT,
  VirtualThreadPinned: WAIT,
  ActiveSetting: {},
  DataLoss: {},
  GCConfiguration: ONCE_A_CHUNK,
  GCHeapConfiguration: ONCE_A_CHUNK,
};

/** What a log of our own would tell. */
const IN_PLACE_OF_LOG: Readonly<Record<string, Settings>> = {
  GarbageCollection: EVERY,
  G1GarbageCollection: EVERY,
  GCPhasePause: EVERY,
  GCPhasePauseLevel1: EVERY,
  GCPhasePauseLevel2: EVERY,
  GCPhaseConcurrent: EVERY,
  GCPhaseParallel: EVERY,
  EvacuationFailed: {},
  PromotionFailed: {},
  GCHeapSummary: {},
  G1HeapSummary: {},
  PSHeapSummary: {},
  MetaspaceSummary: {},
  GCReferenceStatistics: {},
  GCCPUTime: {},
  SafepointBegin: EVERY,
  SafepointStateSynchronization: EVERY,
  SafepointEnd: EVERY,
  ExecuteVMOperation: EVERY,
};

/** The text of our .jfc file. */
export function recordingSettings(hasLog: boolean): string {
  const events = Object.entries(hasLog ? ALWAYS : { ...ALWAYS, ...IN_PLACE_OF_LOG }).flatMap(([event, settings]) => [
    `  <event name="jdk.${event}">`,
    ...Object.entries({ enabled: 'true', ...settings }).map(
      ([name, value]) => `    <setting name="${name}">${value}</setting>`,
    ),
    '  </event>',
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<configuration version="2.0" label="Stallsight">',
    ...events,
    '</configuration>\n',
  ].join('\n');
}
