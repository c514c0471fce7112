import { z } from 'zod';
import { rangeSchema } from '../session/manifest';
import { ofRun, path, type RequestsOf } from './arguments';

/** A null range is the whole run. */
const ofRange = ofRun.extend({ path, range: rangeSchema.nullable() });

export const sharingRequests = {
  saveAs: z.object({ path }),
  exportReport: ofRange,
  exportComparison: z.object({ path }),
  exportTables: ofRange,
  exportTrace: ofRange,
  /** Figures are numbers, with their unit in the header, and null where unknown. Strings stay text in a spreadsheet. */
  exportTable: z.object({
    path,
    header: z.array(z.string()),
    rows: z.array(z.array(z.union([z.string(), z.number(), z.null()]))),
  }),
};

type Requests = RequestsOf<typeof sharingRequests>;

/** What an export wrote. Null if it was cancelled, which leaves an earlier file as it was. */
export type Exported = { files: string[] } | null;

export interface SharingApi {
  /** Writes a portable file, and says how many lines stayed out of it. Null if cancelled. */
  saveAs(request: Requests['saveAs']): Promise<{ withheldLines: number } | null>;
  /** One HTML file about a run. */
  exportReport(request: Requests['exportReport']): Promise<Exported>;
  /** One HTML file about the session's comparison. */
  exportComparison(request: Requests['exportComparison']): Promise<Exported>;
  /** A run's events, as a CSV file for each kind in the folder `path`, which is made if need be. */
  exportTables(request: Requests['exportTables']): Promise<Exported>;
  /** One JSON file that Perfetto opens. */
  exportTrace(request: Requests['exportTrace']): Promise<Exported>;
  /** A table that the window shows, as one CSV file. */
  exportTable(request: Requests['exportTable']): Promise<Exported>;
}
