import type { CacheLine, CacheLineAccess, CacheLineOffset, Sharing } from '../api/cache-lines';
import { formatCount, formatCountOf } from '../format';
import { entryOf } from '../maps';
import type { Run } from '../model/run';
import type { Tables } from '../model/tables';
import { known } from './numbers';

const LINE_BYTES = 64;
/** Fewer contended loads than this could fall anywhere by chance. */
const MIN_SAMPLES = 30;
/** One kind of sharing names the line from this share on. Below it, the line is mixed. */
const DOMINANT_SHARE = 0.8;
/** A report that lists less of a line's samples was cut, and the missing rows could change the verdict. */
const MIN_LISTED_SHARE = 0.9;

type Samples = Pick<CacheLine, 'contendedLoads' | 'stores'>;
type Verdict = Pick<CacheLine, 'sharing' | 'reason' | 'falseShare' | 'trueShare'>;

/** The contended lines of every `perf c2c` report, in the report's order. */
export function cacheLines(run: Run): CacheLine[] {
  return run.sources.flatMap((source) =>
    source.datasets.flatMap(({ tables }) =>
      Array.from({ length: tables.cacheLines.length }, (_, row): CacheLine => {
        const { address, contendedLoads, remoteLoads, stores, line } = tables.cacheLines.columns;
        const samples = { contendedLoads: contendedLoads[row], stores: stores[row] };
        const offsets = offsetsOf(run, tables, row);
        return {
          address: run.strings.textOf(address[row]),
          bytes: LINE_BYTES * (1 + Math.floor((offsets.at(-1)?.offset ?? 0) / LINE_BYTES)),
          ...samples,
          remoteLoads: remoteLoads[row],
          ...judge(samples, offsets),
          offsets,
          sourceId: source.id,
          line: line[row],
        };
      }),
    ),
  );
}

function offsetsOf({ strings }: Run, tables: Tables, cacheLine: number): CacheLineOffset[] {
  const { firstDetail, detailCount } = tables.cacheLines.columns;
  const { columns } = tables.cacheLineAccesses;
  const text = (id: number): string | null => strings.textOf(id) || null;
  const byOffset = new Map<number, CacheLineAccess[]>();
  for (let row = firstDetail[cacheLine]; row < firstDetail[cacheLine] + detailCount[cacheLine]; row++) {
    entryOf(byOffset, columns.offset[row], () => []).push({
      symbol: text(columns.symbol[row]),
      object: text(columns.object[row]),
      sourceLine: text(columns.sourceLine[row]),
      codeAddress: text(columns.codeAddress[row]),
      thread: text(columns.thread[row]),
      cpus: known(columns.cpus[row]),
      contendedLoads: columns.contendedLoads[row],
      stores: columns.stores[row],
      line: columns.line[row],
    });
  }
  return [...byOffset]
    .sort(([a], [b]) => a - b)
    .map(([offset, accesses]) => ({
      offset,
      contendedLoads: sumOf(accesses, 'contendedLoads'),
      stores: sumOf(accesses, 'stores'),
      // A row without stores is there for its loads, even if none was contended.
      readers: accesses
        .filter(({ contendedLoads, stores }) => contendedLoads > 0 || stores === 0)
        .sort((a, b) => b.contendedLoads - a.contendedLoads),
      writers: accesses.filter(({ stores }) => stores > 0).sort((a, b) => b.stores - a.stores),
    }));
}

function sumOf(items: readonly Samples[], count: keyof Samples): number {
  return items.reduce((sum, item) => sum + item[count], 0);
}

function undetermined(reason: string): Verdict {
  return { sharing: 'undetermined', reason, falseShare: null, trueShare: null };
}

/** Why the samples allow no verdict, or null. */
function doubtAbout(line: Samples, offsets: readonly CacheLineOffset[]): string | null {
  if (line.stores === 0) return 'No store to this line was sampled, so nothing shows which of its bytes are written.';
  if (line.contendedLoads < MIN_SAMPLES)
    return `${formatCountOf(line.contendedLoads, 'contended load')} cannot tell; it takes ${formatCount(MIN_SAMPLES)} samples.`;
  const isCut = (count: keyof Samples): boolean => sumOf(offsets, count) < line[count] * MIN_LISTED_SHARE;
  return isCut('contendedLoads') || isCut('stores') ? 'The report lists only part of the accesses to this line.' : null;
}

function accessesOf({ readers, writers }: CacheLineOffset): CacheLineAccess[] {
  return [...readers, ...writers];
}

function isOneThreads(offset: CacheLineOffset): boolean {
  const threads = new Set(accessesOf(offset).map(({ thread }) => thread));
  return threads.size === 1 && !threads.has(null);
}

/** Loads of bytes that another thread writes are true sharing. Other loads suffer from a neighbour's writes. */
function judge(line: Samples, offsets: readonly CacheLineOffset[]): Verdict {
  const doubt = doubtAbout(line, offsets);
  if (doubt) return undetermined(doubt);

  const written = offsets.filter(({ stores }) => stores > 0);
  const contended = offsets.filter(({ contendedLoads }) => contendedLoads > 0);
  const shared = contended.filter((offset) => offset.stores > 0 && !isOneThreads(offset));
  const bystanders = contended.filter((offset) => !shared.includes(offset) && written.some((at) => at !== offset));
  const [trueLoads, falseLoads] = [sumOf(shared, 'contendedLoads'), sumOf(bystanders, 'contendedLoads')];
  if (trueLoads + falseLoads < line.contendedLoads / 2)
    return undetermined('Most contended loads are of bytes that one thread uses, and no other store was sampled.');

  const falseShare = falseLoads / (trueLoads + falseLoads);
  const trueShare = 1 - falseShare;
  const sharing: Sharing = falseShare >= DOMINANT_SHARE ? 'false' : trueShare >= DOMINANT_SHARE ? 'true' : 'mixed';
  // Threads that each update a field of their own look the same, unless the report names them.
  const mayBePrivate = shared.length > 1 && shared.flatMap(accessesOf).every(({ thread }) => thread === null);
  if (mayBePrivate && sharing !== 'false' && shared.flatMap(accessesOf).every(({ cpus }) => cpus === 1))
    return undetermined(
      `Offsets ${listOf(shared)} may each be one thread's own, which --coalesce tid,iaddr would show.`,
    );

  const ofTrue = `${percentOf(trueShare)} are at ${listOf(shared)}, where the line is also written`;
  const ofFalse = `${percentOf(falseShare)} are at ${listOf(bystanders)}, where no other thread was seen to write`;
  const trueOutlook = mayBePrivate
    ? "padding helps only if each offset is one thread's own, which --coalesce tid,iaddr would show"
    : 'padding will not help';
  const reasons = {
    false: `${ofFalse}, while stores go to ${listOf(written)}`,
    true: `${ofTrue}, so ${trueOutlook}`,
    mixed: `${ofTrue}, and ${ofFalse}`,
  };
  return { sharing, reason: `Of the contended loads, ${reasons[sharing]}.`, falseShare, trueShare };
}

function percentOf(share: number): string {
  return `${Math.round(share * 100)}%`;
}

/** Made on first use: that takes longer than judging a line. */
let lists: Intl.ListFormat | undefined;

function listOf(offsets: readonly CacheLineOffset[]): string {
  return (lists ??= new Intl.ListFormat('en-GB')).format(offsets.map(({ offset }) => `0x${offset.toString(16)}`));
}
