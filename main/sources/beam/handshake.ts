// https://www.erlang.org/doc/apps/erts/erl_dist_protocol.html#distribution-handshake
import { createHash, randomBytes, randomInt } from 'node:crypto';
import type { NodeAddress, NodeTarget } from '../../../app/api/nodes';
import { InputError } from '../../../app/errors';
import { pidOn, type Opaque } from '../../../app/readers/beam/terms';
import { codeOf } from '../system-errors';
import { findNode } from './discovery';
import { parseNodeName } from './node-name';
import { ClosedError, describeAddress, SilenceError, uint, Wire } from './wire';

/** A node gives up on a handshake after 7 s too, but later than we do, or it would look like a wrong cookie. */
const HANDSHAKE_LIMIT_MS = 7000;
const MAX_HANDSHAKE_MESSAGE = 1024;
/** The first two bytes of a TLS alert record. */
const TLS_ALERT = 0x1503;
/** Lower creations are reserved. */
const FIRST_CREATION = 4;

/**
 * The capabilities that OTP 23 to 29 insist on, and monitors. PUBLISHED is left out, which makes us a hidden node,
 * and so are the atom cache and fragments, so that each message arrives whole.
 */
// prettier-ignore
const CAPABILITY_BITS = {
  extendedReferences: 2, monitors: 3, funTags: 4, monitorsByName: 5, newFunTags: 7, extendedPidsAndPorts: 8,
  exportFuns: 9, bitBinaries: 10, newFloats: 11, utf8Atoms: 16, maps: 17, bigCreation: 18, handshake23: 24,
  unlinkIds: 25, wideIds: 34, mandatoryIn25: 36,
};
const CAPABILITIES = Object.values(CAPABILITY_BITS).reduce((flags, bit) => flags + 2 ** bit, 0);

/** Trying again cannot help, and each try is logged by the node. */
export class RefusalError extends InputError {}

export interface Peer {
  wire: Wire;
  /** In full, as the node calls itself. */
  name: string;
  /** Changes when the node restarts. */
  creation: number;
  /** The one process of our node. */
  self: Opaque;
}

/** Each name costs the node an atom for good, so one is kept through all reconnections. */
export function newGuestName(): string {
  return `stallsight_${randomBytes(4).toString('hex')}`;
}

/** Joins the node as a hidden node that listens on nothing. Aborting closes the connection, then or later. */
export async function greet(target: NodeTarget, guestName: string, signal: AbortSignal): Promise<Peer> {
  const nodeName = parseNodeName(target.node);
  const address = target.address ?? (await findNode(target.node, nodeName, signal));
  const wire = new Wire(address, signal);
  try {
    return await wire.begin(HANDSHAKE_LIMIT_MS, async () => {
      const ourName = `${guestName}@${nodeName.host}`;
      const ourCreation = randomInt(FIRST_CREATION, 2 ** 31);
      const { name, creation, challenge } = await exchangeNames(wire, target.node, ourName, ourCreation);
      if (name.split('@')[0] !== nodeName.alive)
        throw new InputError(target.node, `is not at ${describeAddress(address)}: the node there is ${name}`);
      await proveCookie(wire, target, challenge);
      return { wire, name, creation, self: pidOn(ourName, ourCreation, 1) };
    });
  } catch (error) {
    signal.throwIfAborted();
    throw explainFailure(error, target.node, address);
  }
}

async function exchangeNames(
  wire: Wire,
  node: string,
  ourName: string,
  ourCreation: number,
): Promise<{ name: string; creation: number; challenge: number }> {
  const flags = Buffer.concat([uint(2, 0), uint(6, CAPABILITIES)]);
  wire.send(2, Buffer.from('N'), flags, uint(4, ourCreation), uint(2, ourName.length), Buffer.from(ourName));

  const status = (await receive(wire, node, 's')).toString('latin1');
  // The node has not yet noticed that our last connection is dead, and asks whether to drop it.
  if (status === 'alive') wire.send(2, Buffer.from('strue'));
  else if (status === 'not_allowed')
    throw new RefusalError(
      node,
      'does not allow this connection: it admits only the nodes named in net_kernel:allow/1',
    );
  else if (!status.startsWith('ok')) throw new InputError(node, 'turned the connection down. Try again');

  const reply = await receive(wire, node, 'N');
  if (reply.length < 18) throw notErlang(node);
  const name = reply.toString('utf8', 18, 18 + reply.readUInt16BE(16));
  return { name, challenge: reply.readUInt32BE(8), creation: reply.readUInt32BE(12) };
}

async function proveCookie(wire: Wire, { node, cookie }: NodeTarget, theirChallenge: number): Promise<void> {
  const digest = (challenge: number): Buffer => createHash('md5').update(`${cookie}${challenge}`, 'latin1').digest();
  const ourChallenge = randomBytes(4);
  wire.send(2, Buffer.from('r'), ourChallenge, digest(theirChallenge));
  const proof = await receive(wire, node, 'a').catch((error: unknown) => {
    // A node gives no reason: it just hangs up.
    throw isHangUp(error)
      ? new RefusalError(node, 'refused the cookie. Use the one that the node was started with')
      : error;
  });
  if (!proof.equals(digest(ourChallenge.readUInt32BE())))
    throw new RefusalError(node, 'let us in but does not know the cookie itself, so it is not trusted');
}

/** The body of the next handshake message, which must have this tag. */
async function receive(wire: Wire, node: string, tag: string): Promise<Buffer> {
  const length = (await wire.take(2)).readUInt16BE();
  if (length === TLS_ALERT)
    throw new RefusalError(
      node,
      'accepts only TLS distribution (-proto_dist inet_tls), which Stallsight does not speak',
    );
  if (length > MAX_HANDSHAKE_MESSAGE) throw notErlang(node);
  const message = await wire.take(length);
  if (message.toString('latin1', 0, 1) !== tag) throw notErlang(node);
  return message.subarray(1);
}

function notErlang(node: string): InputError {
  return new InputError(node, 'cannot be attached: what answers at its port does not speak Erlang distribution');
}

function isHangUp(error: unknown): boolean {
  return error instanceof ClosedError || codeOf(error) === 'ECONNRESET' || codeOf(error) === 'EPIPE';
}

function explainFailure(error: unknown, node: string, address: NodeAddress): InputError {
  if (error instanceof InputError) return error;
  const where = describeAddress(address);
  if (error instanceof SilenceError)
    return new InputError(
      node,
      `did not answer at ${where} within ${HANDSHAKE_LIMIT_MS / 1000} s. It may be frozen, or behind a firewall`,
    );
  if (isHangUp(error))
    return new InputError(
      node,
      `hung up at ${where} without a word. A tunnel may lead nowhere, or the node may need TLS or be older than OTP 23`,
    );
  const cause = codeOf(error) === 'ECONNREFUSED' ? 'nothing listens there' : (codeOf(error) ?? 'the connection failed');
  return new InputError(node, `cannot be reached at ${where}: ${cause}`);
}
