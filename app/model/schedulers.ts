/** What an Erlang node says about its schedulers and tables, as details of the events in tables.ts. */
export const schedulerSchemas = {
  /**
   * One thread of the VM in one sample. `type` is a string: "normal", "dirty cpu", "dirty io", "aux", "poll" or "async".
   * `utilisation` and the microstates are shares of the sample's duration.
   */
  schedulers: {
    type: 'u32',
    worker: 'u32',
    utilisation: 'f32',
    queueLength: 'f32',
    /** 1 where the source gives microstates, but has none for this sample. */
    unaccounted: 'u8',
    emulator: 'f32',
    gc: 'f32',
    port: 'f32',
    checkIo: 'f32',
    aux: 'f32',
    other: 'f32',
    sleep: 'f32',
  },
} as const;

/** The columns of `schedulers` that say what a thread was doing. */
export const microstates = ['emulator', 'gc', 'port', 'checkIo', 'aux', 'other', 'sleep'] as const;
export type Microstate = (typeof microstates)[number];

/** In the order in which they are shown. The first three are schedulers. */
export const threadTypes = ['normal', 'dirty cpu', 'dirty io', 'aux', 'poll', 'async'] as const;
export type ThreadType = (typeof threadTypes)[number];
