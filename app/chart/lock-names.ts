import { formatCount, UNKNOWN } from '../format';

const twoDigits = new Intl.NumberFormat('en-US', { maximumSignificantDigits: 2 });

/** An average number of threads or processes, which a third digit would make look exact. */
export function formatThreads(threads: number | null): string {
  if (threads === null) return UNKNOWN;
  if (threads > 0 && threads < 0.001) return '<0.001';
  return threads >= 10 ? formatCount(threads) : twoDigits.format(threads);
}

/** "PriceCache.lookup:88" for "com.shop.PriceCache.lookup:88". Any other name stays as it is. */
export function withoutPackage(name: string): string {
  return name.replace(/^(?:[a-z_]\w*\.)+(?=[A-Z])/, '');
}
