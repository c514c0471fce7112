import type { Stamp } from '../../model/time';

export interface Lock {
  /** An address or an identity hash. It holds for one dump only. */
  id: string;
  className: string;
}

/** What a dump says about one thread, whatever its syntax. */
export class DumpedThread {
  /** A `Thread.State`, or '' for the VM's own threads. */
  state = '';
  /** Innermost first, as "com.shop.PriceCache.lookup:88". */
  frames: string[] = [];
  /** The monitor that it is trying to enter. */
  entering: Lock | null = null;
  /** The monitor whose `wait()` it is in. */
  waitingOn: Lock | null = null;
  parkedOn: Lock | null = null;
  /** Innermost first. A monitor is listed even while `wait()` has released it. */
  readonly monitors: Lock[] = [];
  /** The ids of the `java.util.concurrent` locks that it holds. */
  readonly synchronizers: string[] = [];
  /** The owner of what it waits for, where the dump names one outright. */
  namedOwner: DumpedThread | null = null;

  constructor(
    public name: string,
    readonly line: number,
  ) {}
}

export class Dump {
  readonly threads: DumpedThread[] = [];
  /** Tells it from another VM's dump of the same second. */
  identity = 0;
  lastLine: number;

  constructor(
    readonly stamp: Stamp,
    readonly firstLine: number,
  ) {
    this.lastLine = firstLine;
  }
}
