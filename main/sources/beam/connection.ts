// https://www.erlang.org/doc/apps/erts/erl_dist_protocol.html#protocol-between-connected-nodes
import { decodeTerms, encodeTerm, TermError, tuple, Tuple } from '../../../app/readers/beam/terms';
import type { Opaque, Term, TermLimits } from '../../../app/readers/beam/terms';
import type { Peer } from './handshake';
import { ClosedError, SilenceError } from './wire';

/** Our largest answer, the counters of 60,000 locks, takes about 4 MB. */
const MESSAGE_LIMITS: TermLimits = { bytes: 16 * 2 ** 20, depth: 200, terms: 2_000_000 };
/** As Erlang's default net_ticktime. A node that is merely frozen for less keeps its connection. */
const SILENCE_LIMIT_MS = 60_000;
const PASS_THROUGH = Uint8Array.of(112);
const CONTROL = { send: 2, sendToName: 6, monitor: 19, monitorExit: 21 } as const;

/** Calls to the processes of a node. When it closes, for whatever reason, all open calls reject. */
export class Connection {
  /** Resolves with the cause. */
  readonly closed: Promise<Error>;
  private readonly waiting = new Map<Term, { resolve: (reply: Term) => void; reject: (cause: Error) => void }>();
  private cause: Error | null = null;
  private lastTag = 0;

  constructor(readonly peer: Peer) {
    this.closed = this.listen();
  }

  /** As gen_server:call, to a pid or a registered name. */
  call(server: Opaque | string, request: Term): Promise<Term> {
    if (this.cause) return Promise.reject(this.cause);
    const { self } = this.peer;
    const tag = ++this.lastTag;
    const control =
      typeof server === 'string' ? tuple(CONTROL.sendToName, self, '', server) : tuple(CONTROL.send, '', server);
    this.send(control, tuple('$gen_call', tuple(self, tag), request));
    return new Promise((resolve, reject) => this.waiting.set(tag, { resolve, reject }));
  }

  /** As rpc:call. */
  apply(module: string, name: string, args: Term[]): Promise<Term> {
    return this.call('rex', tuple('call', module, name, args, 'user'));
  }

  close(cause: Error = new ClosedError()): void {
    this.cause ??= cause;
    this.peer.wire.close();
  }

  private send(...terms: Term[]): void {
    this.peer.wire.send(4, PASS_THROUGH, ...terms.map(encodeTerm));
  }

  private async listen(): Promise<Error> {
    const { wire } = this.peer;
    const silence = setTimeout(() => this.close(new SilenceError()), SILENCE_LIMIT_MS);
    try {
      for (;;) {
        const length = (await wire.take(4)).readUInt32BE();
        silence.refresh();
        if (length > MESSAGE_LIMITS.bytes) throw new TermError(`holds more than ${MESSAGE_LIMITS.bytes} bytes`);
        // An empty frame is a keep-alive, and the node drops a peer that does not return it.
        if (length === 0) wire.send(4);
        else this.receive(decodeTerms((await wire.take(length)).subarray(PASS_THROUGH.length), MESSAGE_LIMITS));
      }
    } catch (error) {
      clearTimeout(silence);
      const cause = this.cause ?? (error as Error);
      this.close(cause);
      for (const { reject } of this.waiting.values()) reject(cause);
      return cause;
    }
  }

  private receive([control, message]: Term[]): void {
    if (!(control instanceof Tuple)) return;
    const [operation, sender, recipient, reference] = control.items;
    if (operation === CONTROL.send && message instanceof Tuple) {
      const [tag, reply] = message.items;
      this.waiting.get(tag)?.resolve(reply);
      this.waiting.delete(tag);
    } else if (operation === CONTROL.monitor && typeof recipient === 'string' && reference) {
      // The service may call every connected node. Told that we have no such server, it does not hang on us.
      this.send(tuple(CONTROL.monitorExit, recipient, sender, reference, 'noproc'));
    }
  }
}
