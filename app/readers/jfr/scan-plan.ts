// What the scanner needs to know of a chunk. It is plain data, so that it can be sent to another thread.
export const MAX_FIELDS = 4;
export const MAX_LAYOUTS = 255;
/** In place of a layout, for a type that is not used. */
export const UNUSED = MAX_LAYOUTS;
/** For one layout: each field, a stretch of unread ones before it, and one after the last. */
export const MAX_READS = 2 * MAX_FIELDS + 1;

/** Passes one field that has a cell, or a stretch of those that have none. */
export interface Read {
  /** The index of the event's cell, or `NO_CELL`. */
  field: number;
  isCoded: boolean;
  isVarint: boolean;
  /** For `Cursor.follow`, with the value in cell 0. None for a field that this JDK lacks, which is then NaN. */
  steps: Int32Array;
}

export interface LayoutPlan {
  name: string;
  hasDuration: boolean;
  /** Of the fields after the times. */
  reads: Read[];
  /** Whether the fields after `reads` are varints that nothing reads, and so need no look. */
  hasUnreadTail: boolean;
}

export interface ScanPlan {
  layouts: LayoutPlan[];
  /** By type id, or `UNUSED`. */
  layoutOfType: Uint8Array;
  /** At `layout * 256 + byte`, 1 if the layout's records are not used where they end in a text with this last byte. */
  unusedEndings: Uint8Array;
}
