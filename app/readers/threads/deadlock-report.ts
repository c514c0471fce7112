import { DumpedThread } from './dump';

const THREAD = /^"(.*)":$/;
const AWAITED =
  /^waiting (?:to lock monitor 0x[\da-f]+ \(object|(?<parked>for ownable synchronizer)) (?<id>0x[\da-f]+), \(?a (?<className>[^\s)]+)\),$/;
const OWNER = /^(?:in JNI, )?which is held by (?:"(.*)"|UNKNOWN_owner_addr=\S+)$/;
const FILLER = /^(?:={20,}|waiting to lock (?:JVM ?TI |raw ).*)$/;

interface Entry {
  thread: DumpedThread;
  ownerName: string | null;
}

/**
 * One "Found one Java-level deadlock" section. Its threads are repeats, but without `-l` it alone
 * names the owners of `java.util.concurrent` locks, and a pasted excerpt may hold nothing else.
 */
export class DeadlockReport {
  /** The thread whose stack is being repeated. */
  repeated: DumpedThread | null = null;
  private readonly entries: Entry[] = [];
  private stacks: DumpedThread[] | null = null;

  read(text: string, line: number): boolean {
    const name = THREAD.exec(text)?.[1];
    if (name !== undefined) {
      if (this.stacks) this.repeated = this.stacks.shift() ?? null;
      else this.entries.push({ thread: new DumpedThread(name, line), ownerName: null });
      return true;
    }
    if (text === 'Java stack information for the threads listed above:') {
      this.stacks = this.entries.map(({ thread }) => thread);
      return true;
    }
    const entry = this.entries.at(-1);
    const awaited = AWAITED.exec(text)?.groups;
    if (entry && awaited) {
      entry.thread[awaited.parked ? 'parkedOn' : 'entering'] = { id: awaited.id, className: awaited.className };
      return true;
    }
    const owner = OWNER.exec(text);
    if (entry && owner) entry.ownerName = owner.at(1) ?? null;
    return owner !== null || FILLER.test(text);
  }

  /** Names the owners among the dump's threads, and adds the threads that it lacks. */
  mergeInto(threads: DumpedThread[]): void {
    const { entries } = this;
    const originals = entries.map(({ thread }) => originalOf(thread, threads));
    entries.forEach(({ ownerName }, index) => {
      // Names need not be unique, but the owner is the next entry, or for the last an earlier one.
      const owns = (other: number): boolean => other !== index && entries.at(other)?.thread.name === ownerName;
      const owner = [index + 1, ...entries.keys()].find(owns);
      originals[index].namedOwner = owner === undefined ? null : originals[owner];
    });
    threads.push(...originals.filter((thread) => !threads.includes(thread)));
  }
}

function originalOf(repeat: DumpedThread, threads: readonly DumpedThread[]): DumpedThread {
  const awaitedId = (thread: DumpedThread): string | undefined =>
    (thread.entering ?? thread.parkedOn ?? thread.waitingOn)?.id;
  const namesakes = threads.filter(({ name }) => name === repeat.name);
  const original = namesakes.find((thread) => awaitedId(thread) === awaitedId(repeat));
  // A collection between the dump and the report moves the addresses.
  return original ?? namesakes.find(awaitedId) ?? namesakes.at(0) ?? repeat;
}
