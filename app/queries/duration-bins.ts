// Bins of equal width on a logarithmic scale.

const BINS_PER_DECADE = 10;
/** Logs round shorter durations to zero. */
const SHORTEST_MS = 0.001;

/** Adds to `counts`, which has holes for the bins that are empty. */
export function countInBins(durations: Float64Array, counts: number[] = []): number[] {
  for (let at = 0; at < durations.length; at++) {
    const bin = Math.floor(Math.log10(Math.max(1, durations[at] / SHORTEST_MS)) * BINS_PER_DECADE + 1e-9);
    counts[bin] = (counts[bin] ?? 0) + 1;
  }
  return counts;
}

export function edgesOf(bin: number): { fromMs: number; toMs: number } {
  const [fromMs, toMs] = [bin, bin + 1].map((edge) => SHORTEST_MS * 10 ** (edge / BINS_PER_DECADE));
  return { fromMs, toMs };
}
