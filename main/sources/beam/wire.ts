import { once } from 'node:events';
import { connect, type Socket } from 'node:net';
import type { NodeAddress } from '../../../app/api/nodes';

/** The peer hung up. */
export class ClosedError extends Error {}
/** The peer said nothing in time. */
export class SilenceError extends Error {}

export function uint(bytes: number, value: number): Buffer {
  const buffer = Buffer.alloc(bytes);
  buffer.writeUIntBE(value, 0, bytes);
  return buffer;
}

export function describeAddress({ host, port }: NodeAddress): string {
  return `${host.includes(':') ? `[${host}]` : host}:${port}`;
}

/** A TCP connection that is read by lengths, as epmd and distribution are. */
export class Wire {
  private readonly socket: Socket;
  private readonly incoming: AsyncIterator<Buffer>;
  private unread: Buffer = Buffer.alloc(0);
  private readonly abort = (): void => void this.socket.destroy(new ClosedError());

  constructor(
    address: NodeAddress,
    private readonly signal?: AbortSignal,
  ) {
    signal?.throwIfAborted();
    this.socket = connect({ ...address, noDelay: true });
    // Errors reach the reader through the iterator, even one that starts later.
    this.socket.on('error', () => {});
    this.socket.on('close', () => signal?.removeEventListener('abort', this.abort));
    signal?.addEventListener('abort', this.abort);
    this.incoming = this.socket[Symbol.asyncIterator]() as AsyncIterator<Buffer>;
  }

  /** Runs the first exchange. If it fails or takes too long, the connection is closed. */
  async begin<Result>(limitMs: number, exchange: () => Promise<Result>): Promise<Result> {
    const timer = setTimeout(() => this.socket.destroy(new SilenceError()), limitMs);
    try {
      await once(this.socket, 'connect');
      return await exchange();
    } catch (error) {
      this.close();
      this.signal?.throwIfAborted();
      throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  async take(length: number): Promise<Buffer> {
    const chunks = [this.unread];
    for (let held = this.unread.length; held < length; held += chunks[chunks.length - 1].length) {
      const next = await this.incoming.next();
      if (next.done) throw new ClosedError();
      chunks.push(next.value);
    }
    const all = chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
    this.unread = all.subarray(length);
    return all.subarray(0, length);
  }

  async takeRest(limit: number): Promise<Buffer> {
    let rest = this.unread;
    for (let next; rest.length < limit && !(next = await this.incoming.next()).done;)
      rest = Buffer.concat([rest, next.value]);
    return rest;
  }

  /** Sends the parts behind their total length. */
  send(lengthBytes: 2 | 4, ...parts: Uint8Array[]): void {
    const body = Buffer.concat(parts);
    this.socket.write(Buffer.concat([uint(lengthBytes, body.length), body]));
  }

  close(): void {
    this.socket.destroy();
  }
}
