import { liveCommandSchema, type LiveCommand } from '../../app/api/live';

export type FormKind = 'path' | LiveCommand['kind'];
export type FormValues = Partial<Record<string, string>>;

export interface Field {
  /** The property of the `LiveCommand` that it fills. */
  name: string;
  label: string;
  placeholder?: string;
  optional?: boolean;
  /** `local-path` is on this machine, and may begin with `~`. */
  type?: 'number' | 'switch' | 'local-path';
  /** Takes a row of its own. */
  wide?: boolean;
}

export const FORMS: Record<FormKind, { label: string; about: string; fields: Field[] }> = {
  ssh: {
    label: 'ssh',
    about: 'A log on another machine. It needs a key or an agent, since ssh cannot ask for a password here.',
    fields: [
      { name: 'host', label: 'Host', placeholder: 'deploy@shop1.example.com' },
      { name: 'port', label: 'Port', optional: true, type: 'number' },
      { name: 'path', label: 'Log on that host', placeholder: '/var/log/shop/gc.log', wide: true },
      { name: 'identityFile', label: 'Key file', optional: true, type: 'local-path' },
      { name: 'configFile', label: 'ssh configuration file', optional: true, type: 'local-path' },
    ],
  },
  kubectl: {
    label: 'kubectl',
    about: 'A pod whose VM logs to its standard output.',
    fields: [
      { name: 'pod', label: 'Pod, or deployment/name', placeholder: 'deployment/shop' },
      { name: 'container', label: 'Container', optional: true },
      { name: 'namespace', label: 'Namespace', optional: true },
      { name: 'context', label: 'Context', optional: true },
    ],
  },
  docker: {
    label: 'docker',
    about: 'A container whose VM logs to its standard output.',
    fields: [{ name: 'container', label: 'Container', placeholder: 'shop', wide: true }],
  },
  journal: {
    label: 'journalctl',
    about: 'A systemd unit whose VM logs to its standard output.',
    fields: [
      { name: 'unit', label: 'Unit', placeholder: 'shop.service', wide: true },
      { name: 'user', label: 'It is one of my own units (systemctl --user)', type: 'switch', wide: true },
    ],
  },
  shell: {
    label: 'Any command',
    about: 'The system’s shell runs this as you typed it, in your home folder. Its output is read as a log.',
    fields: [{ name: 'line', label: 'Command', placeholder: 'nomad alloc logs -f 5f3c', wide: true }],
  },
  path: {
    label: 'File, folder or pattern',
    about: 'It need not exist yet. Files that match later are picked up, and *, %p and %t stand for any text.',
    fields: [
      {
        name: 'path',
        label: 'Path on this machine',
        placeholder: '/var/log/shop/gc-%p-%t.log',
        type: 'local-path',
        wide: true,
      },
    ],
  },
};

/** What a form would follow. While that is null, `problems` says what is wrong with the fields that are filled in. */
export interface Reading {
  target: LiveCommand | { kind: 'path'; path: string } | null;
  problems: FormValues;
}

export function readForm(kind: FormKind, values: FormValues): Reading {
  const filled = FORMS[kind].fields.flatMap(({ name, type }) => {
    const text = values[name]?.trim();
    return text ? [[name, valueOf(text, type)] as const] : [];
  });
  const fields = Object.fromEntries(filled);
  if (kind === 'path') return readPath(String(fields.path ?? ''));

  const { data, error } = liveCommandSchema.safeParse({ kind, ...fields });
  const problems = (error?.issues ?? [])
    .map(({ path, message }) => [String(path[0]), path[0] === 'port' ? 'must be from 1 to 65535' : message] as const)
    .filter(([name]) => name in fields);
  return { target: data ?? null, problems: Object.fromEntries(problems.toReversed()) };
}

function valueOf(text: string, type: Field['type']): string | number | true {
  if (type === 'local-path') return text.replace(/^~(?=[\\/])/, (tilde) => window.desktop.home ?? tilde);
  return type === 'number' ? Number(text) : type === 'switch' || text;
}

/** An app has no working folder that its user would know. */
function readPath(path: string): Reading {
  if (/^([a-z]:)?[\\/]/i.test(path)) return { target: { kind: 'path', path }, problems: {} };
  return { target: null, problems: path.length > 2 ? { path: 'must be a full path' } : {} };
}
