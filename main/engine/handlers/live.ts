import type { LiveApi } from '../../../app/api';
import { liveJvm, liveNode } from '../live';
import { describeMachine } from '../machine';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function liveHandlers(workbench: Workbench): Handlers<LiveApi> {
  return {
    machine: describeMachine,
    attachJvm: ({ pid, into }) => workbench.follow(liveJvm(pid), into),
    attachNode: ({ into, ...target }) => workbench.follow(liveNode(target), into),
    followCommand: () => Promise.reject(new Error('Commands cannot be followed yet.')),
    resume: () => Promise.reject(new Error('Runs cannot be resumed yet.')),
    follow: ({ run }) => workbench.takeLive(run),
    stopFollowing: ({ run }) => workbench.session.runById(run).stopFollowing(),
  };
}
