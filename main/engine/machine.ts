import type { Machine } from '../../app/api';
import { nodeChanges } from '../sources/beam/attach';
import { hasHomeCookie } from '../sources/beam/cookies';
import { listNodes } from '../sources/beam/discovery';
import { attachChanges } from '../sources/jvm/changes';
import { listJvms } from '../sources/jvm/discovery';

/** Looks for VMs without touching any. */
export async function describeMachine(): Promise<Machine> {
  const [jvms, nodes] = await Promise.all([listJvms(), listNodes()]);
  return {
    jvms: jvms.map((jvm) => ({ ...jvm, changes: attachChanges(jvm) })),
    nodes,
    nodeChanges: nodeChanges(),
    hasHomeCookie: hasHomeCookie(),
  };
}
