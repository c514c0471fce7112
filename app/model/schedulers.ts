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
    emulator: 'f32',
    gc: 'f32',
    port: 'f32',
    checkIo: 'f32',
    aux: 'f32',
    other: 'f32',
    sleep: 'f32',
  },
} as const;
