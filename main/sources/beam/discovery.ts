// The port mapper's protocol: https://www.erlang.org/doc/apps/erts/erl_dist_protocol.html#epmd-protocol
import type { LocalNode, NodeAddress } from '../../../app/api/nodes';
import { InputError } from '../../../app/errors';
import { codeOf } from '../system-errors';
import { LOOPBACK, type NodeName } from './node-name';
import { describeAddress, SilenceError, Wire } from './wire';

const DEFAULT_EPMD_PORT = 4369;
const ANSWER_LIMIT_MS = 4000;
const MAX_ANSWER_BYTES = 1 << 20;
const NAMES_REQUEST = 'n';
const PORT_REQUEST = 'z';
const PORT_RESPONSE = 119;
/** The handshake of OTP 23 and later. */
const HANDSHAKE_VERSION = 6;

/** The nodes that this machine's epmd knows, without contacting any of them. */
export async function listNodes(): Promise<LocalNode[]> {
  // Without an epmd there are simply no nodes to offer.
  const answer = await askEpmd(epmdOn(LOOPBACK), NAMES_REQUEST).catch(() => Buffer.alloc(0));
  return [...answer.toString('utf8', 4).matchAll(/^name (\S+) at port (\d+)$/gm)]
    .map(([, name, port]) => ({ name, port: Number(port) }))
    .sort((a, b) => a.name.localeCompare(b.name));
}

/** Asks the epmd of the node's host where it listens. */
export async function findNode(node: string, { alive, host }: NodeName, signal: AbortSignal): Promise<NodeAddress> {
  const epmd = epmdOn(host);
  const where = describeAddress(epmd);
  const answer = await askEpmd(epmd, PORT_REQUEST + alive, signal).catch((error: unknown) => {
    signal.throwIfAborted();
    const remedy = "Check ERL_EPMD_PORT, or give the node's host and port directly";
    if (codeOf(error) === 'ENOTFOUND' || codeOf(error) === 'EAI_AGAIN')
      throw new InputError(node, `cannot be found: the host name ${host} does not resolve`);
    if (error instanceof SilenceError)
      throw new InputError(node, `cannot be found: epmd at ${where} does not answer. A firewall may be in the way`);
    throw new InputError(node, `cannot be found: no epmd can be reached at ${where}. ${remedy}`);
  });

  if (answer[0] === PORT_RESPONSE && answer[1] > 0)
    throw new InputError(node, `is not running: epmd at ${where} knows no node named ${alive}`);
  if (answer[0] !== PORT_RESPONSE || answer.length < 8)
    throw new InputError(node, `cannot be found: what answers at ${where} is not epmd`);
  if (answer.readUInt16BE(6) < HANDSHAKE_VERSION)
    throw new InputError(node, 'is too old: attaching needs OTP 23 or later');
  return { host, port: answer.readUInt16BE(2) };
}

function epmdOn(host: string): NodeAddress {
  return { host, port: Number(process.env.ERL_EPMD_PORT) || DEFAULT_EPMD_PORT };
}

async function askEpmd(epmd: NodeAddress, request: string, signal?: AbortSignal): Promise<Buffer> {
  const wire = new Wire(epmd, signal);
  return wire.begin(ANSWER_LIMIT_MS, async () => {
    wire.send(2, Buffer.from(request));
    const answer = await wire.takeRest(MAX_ANSWER_BYTES);
    wire.close();
    return answer;
  });
}
