/** What thread dumps and flight recordings both need to know about the JDK's locks. */

const LOCK_CLASS = /^java\.util\.concurrent\.locks\.(?:Reentrant(?:ReadWrite)?Lock|StampedLock)\b/;
const JDK_CODE = /^(?:java|jdk|sun)\./;
const LOCKING_CODE =
  /^(?:java\.util\.concurrent\.locks\.|(?:sun|jdk\.internal)\.misc\.Unsafe\.|java\.lang\.(?:Object\.wait|VirtualThread\.|System\$\d+\.park)|jdk\.internal\.(?:vm\.Continuation|misc\.VirtualThreads)\.)/;

/** Threads also park on conditions, latches, futures and queues, where they wait for work and not for a lock. */
export function isLockClass(className: string): boolean {
  return LOCK_CLASS.test(className);
}

/** The first frame outside the JDK's locking code and its generated classes, without its package. */
export function siteOf(frames: readonly string[]): string {
  const frame = frames.find((candidate) => !LOCKING_CODE.test(candidate) && !candidate.includes('$$Lambda.')) ?? '';
  return frame.split('.').slice(-2).join('.');
}

/** A virtual thread can be pinned in any blocking call of the JDK. What matters is who made the call. */
export function siteOutsideJdk(frames: readonly string[]): string {
  return siteOf(frames.filter((frame) => !JDK_CODE.test(frame))) || siteOf(frames);
}
