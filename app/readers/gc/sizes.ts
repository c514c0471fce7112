const BYTES: Readonly<Record<string, number>> = { B: 1, K: 2 ** 10, M: 2 ** 20, G: 2 ** 30, T: 2 ** 40 };

/** The bytes in one of a JVM's units: B, K, M, G or T. */
export function bytesPer(unit: string): number {
  return BYTES[unit.toUpperCase()] ?? NaN;
}
