/** The three views, in the order in which they are shown. */
export const viewNames = ['locks', 'pauses', 'queues'] as const;
