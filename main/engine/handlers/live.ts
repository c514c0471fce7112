import { homedir } from 'node:os';
import type { LiveApi } from '../../../app/api';
import { resume } from '../follow';
import { liveCommand, liveJvm, liveNode } from '../live';
import { describeMachine } from '../machine';
import type { Workbench } from '../workbench';
import type { Handlers } from './handlers';

export function liveHandlers(workbench: Workbench): Handlers<LiveApi> {
  return {
    machine: describeMachine,
    attachJvm: ({ pid, into }) => workbench.follow(liveJvm(pid), into),
    attachNode: ({ into, ...target }) => workbench.follow(liveNode(target), into),
    followCommand: ({ command, into }) =>
      workbench.follow(liveCommand(command, { folder: homedir(), givesUpOn: 'any' }), into),
    async resume({ run }) {
      const { session } = workbench;
      await workbench.perform(`Catching up with ${session.runById(run).name}`, (work) =>
        resume(session, session.runById(run), work),
      );
    },
    follow: ({ run }) => workbench.takeLive(run),
    stopFollowing: ({ run }) => workbench.session.runById(run).stopFollowing(),
  };
}
