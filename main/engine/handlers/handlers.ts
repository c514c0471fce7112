import type { EngineApi, Requests } from '../../../app/api';

type Answer<Method extends keyof EngineApi> = Awaited<ReturnType<EngineApi[Method]>>;

/** What serves a part of the contract. A handler is given a request that has been checked. */
export type Handlers<Part> = {
  [Method in keyof Part & keyof EngineApi]: (request: Requests[Method]) => Answer<Method> | Promise<Answer<Method>>;
};
