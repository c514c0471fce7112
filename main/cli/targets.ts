import { InputError } from '../../app/errors';
import { liveJvm, liveLogs, liveNode, type LiveSource, type NodeRequest } from '../engine/live';
import { runNameOf } from '../engine/open-run';
import { askSecret, warn } from './terminal';

export interface TargetOptions {
  jvm?: string;
  beam?: string;
  cookieFile?: string;
  address?: string;
}

/** What `watch` was asked to follow. It tells the user first what attaching will change. */
export async function liveSourcesOf(paths: readonly string[], options: TargetOptions): Promise<LiveSource[]> {
  const sources = paths.length > 0 ? [liveLogs(paths, runNameOf(paths))] : [];
  if (options.jvm !== undefined) sources.push(await jvmSource(options.jvm));
  if (options.beam !== undefined) sources.push(await nodeSource(options.beam, options));
  if (sources.length === 0) throw new InputError('watch', 'needs a log, --jvm or --beam');
  return sources;
}

async function jvmSource(pid: string): Promise<LiveSource> {
  if (!/^[1-9]\d{0,9}$/.test(pid)) throw new InputError(`--jvm ${pid}`, 'is not a process id');
  const [{ findJvm }, { attachChanges }] = await Promise.all([
    import('../sources/jvm/discovery'),
    import('../sources/jvm/changes'),
  ]);
  const jvm = await findJvm(Number(pid));
  if (!jvm.obstacle) warn(attachChanges(jvm).join('\n'));
  return liveJvm(jvm.pid);
}

async function nodeSource(node: string, { cookieFile, address }: TargetOptions): Promise<LiveSource> {
  const [{ nodeChanges }, { homeCookieFor }] = await Promise.all([
    import('../sources/beam/attach'),
    import('../sources/beam/cookies'),
  ]);
  let cookie: NodeRequest['cookie'];
  if (cookieFile !== undefined) cookie = { file: cookieFile };
  else if (address === undefined && homeCookieFor({ node })) cookie = 'home';
  else if (process.stdin.isTTY) cookie = { text: await askSecret(`Cookie of ${node}: `) };
  else throw new InputError(node, 'needs its cookie: give --cookie-file');
  warn(nodeChanges().join('\n'));
  return liveNode({ node, address: address ?? null, cookie });
}
