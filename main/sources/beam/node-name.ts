import { hostname } from 'node:os';
import type { NodeAddress, NodeTarget } from '../../../app/api/nodes';
import { InputError } from '../../../app/errors';

export const LOOPBACK = '127.0.0.1';

/** `alive` is Erlang's word for what comes before the @. */
export interface NodeName {
  alive: string;
  host: string;
}

const NODE_NAME = /^([^@\s]{1,200})(?:@([\w.:-]{1,200}))?$/;

export function parseNodeName(node: string): NodeName {
  const match = NODE_NAME.exec(node);
  if (!match) throw new InputError(`"${node}"`, 'is not a node name such as shop@db1.example.com');
  return { alive: match[1], host: match[2] ?? LOOPBACK };
}

/** "localhost:9100", or "[::1]:9100". */
export function parseAddress(text: string): NodeAddress {
  const match = /^(?:\[([\da-f:.]+)\]|([\w.-]+)):(\d{1,5})$/i.exec(text.trim());
  const port = Number(match?.[3]);
  if (!match || port < 1 || port > 65_535)
    throw new InputError(`"${text}"`, 'is not a host and port such as localhost:9100');
  return { host: match[1] ?? match[2], port };
}

/** A direct address may be a tunnel, so it never counts as local. */
export function isLocalNode({ node, address }: Omit<NodeTarget, 'cookie'>): boolean {
  const match = NODE_NAME.exec(node);
  if (address || !match) return false;
  const host = (match[2] ?? LOOPBACK).toLowerCase();
  const ours = hostname().toLowerCase();
  return /^(?:localhost|127(?:\.\d+){3}|::1)$/.test(host) || host === ours || host === ours.split('.')[0];
}
