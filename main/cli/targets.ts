import { InputError } from '../../app/errors';
import { liveJvm, liveLogs, type LiveSource } from '../engine/live';
import { runNameOf } from '../engine/open-run';
import { warn } from './terminal';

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
