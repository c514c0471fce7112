import { createReadStream, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import type { NodeTarget } from '../../../app/api/nodes';
import { InputError } from '../../../app/errors';
import { explaining } from '../system-errors';
import { isLocalNode } from './node-name';

const MAX_FILE_BYTES = 4096;
/** What Erlang itself accepts in a cookie file: printable ASCII, as long as an atom at most. */
const COOKIE = /^[ -~]{1,255}$/;

/** No error quotes the file's content. A pipe will do as the file. */
export async function readCookieFile(path: string): Promise<string> {
  const content = await text(createReadStream(path, { end: MAX_FILE_BYTES })).catch(explaining(path, 'read'));
  const cookie = content.trimEnd();
  if (cookie === '') throw new InputError(path, 'is empty, so it holds no cookie');
  if (!COOKIE.test(cookie)) throw new InputError(path, 'is not a cookie file, which holds one short line of text');
  return cookie;
}

function homeCookiePath(): string {
  return join(homedir(), '.erlang.cookie');
}

export function hasHomeCookie(): boolean {
  return existsSync(homeCookiePath());
}

/**
 * The path of ~/.erlang.cookie, if it exists and the node is on this machine. Any peer that we greet learns a
 * digest of the cookie and can guess at it offline, so it is never offered for another host or a tunnel.
 */
export function homeCookieFor(target: Omit<NodeTarget, 'cookie'>): string | null {
  return isLocalNode(target) && hasHomeCookie() ? homeCookiePath() : null;
}
