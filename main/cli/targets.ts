import { liveCommandSchema, type LiveCommand } from '../../app/api/live';
import { InputError } from '../../app/errors';
import { liveCommand, liveInput, liveJvm, liveLogs, liveNode, type LiveSource, type NodeRequest } from '../engine/live';
import { runNameOf } from '../engine/open-run';
import { STANDARD_INPUT } from '../sources/paths';
import { askSecret, warn } from './terminal';

export interface TargetOptions {
  command?: string[];
  ssh?: string[];
  sshPort?: string;
  sshIdentity?: string;
  sshConfig?: string;
  kubectl?: string[];
  container?: string;
  namespace?: string;
  context?: string;
  docker?: string[];
  journal?: string[];
  user?: boolean;
  separate?: boolean;
  jvm?: string;
  beam?: string;
  cookieFile?: string;
  address?: string;
}

/** What `watch` was asked to follow. It tells the user first what attaching will change. */
export async function liveSourcesOf(paths: readonly string[], options: TargetOptions): Promise<LiveSource[]> {
  const logs = paths.filter((path) => path !== STANDARD_INPUT);
  const sets = options.separate ? logs.map((log) => [log]) : [logs];
  const sources = sets.filter((set) => set.length > 0).map((set) => liveLogs(set, runNameOf(set)));
  if (logs.length < paths.length) sources.push(liveInput());
  // Nobody may be there to try again, so only a command that cannot be run at all is given up.
  for (const command of commandsOf(options))
    sources.push(liveCommand(command, { folder: process.cwd(), givesUpOn: 'not-runnable' }));
  if (options.jvm !== undefined) sources.push(await jvmSource(options.jvm));
  if (options.beam !== undefined) sources.push(await nodeSource(options.beam, options));
  return sources;
}

function commandsOf(options: TargetOptions): LiveCommand[] {
  const { sshPort, sshIdentity: identityFile, sshConfig: configFile, container, namespace, context, user } = options;
  const port = sshPort === undefined ? undefined : Number(sshPort);
  const forms = {
    command: (line: string) => ({ kind: 'shell', line }),
    ssh: (place: string) => ({ kind: 'ssh', ...hostAndPath(place), port, identityFile, configFile }),
    kubectl: (pod: string) => ({ kind: 'kubectl', pod, container, namespace, context }),
    docker: (container: string) => ({ kind: 'docker', container }),
    journal: (unit: string) => ({ kind: 'journal', unit, user }),
  } satisfies Record<string, (value: string) => LiveCommand>;
  return (Object.keys(forms) as (keyof typeof forms)[]).flatMap((option) =>
    (options[option] ?? []).map((value) => {
      const { data, error } = liveCommandSchema.safeParse(forms[option](value));
      if (data) return data;
      const [{ path, message }] = error.issues;
      throw new InputError(`--${option} ${value}`, `is not valid: ${path.join('.')}: ${message}`);
    }),
  );
}

/** As for scp, an IPv6 address goes in brackets. */
function hostAndPath(place: string): { host: string; path: string } {
  const [, host, path] = /^((?:[^:[]|\[[^\]]*\])+):(.+)$/s.exec(place) ?? [];
  if (!host) throw new InputError(`--ssh ${place}`, 'is not a host and a path, such as web1:/var/log/shop/gc.log');
  return { host: host.replace(/[[\]]/g, ''), path };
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
