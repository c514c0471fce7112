import type { EngineApi } from '../../app/api';
import { requestSchemas } from '../../app/api/requests';
import { InputError } from '../../app/errors';
import { findingsOf } from '../../app/findings/findings';
import type { Run } from '../../app/model/run';
import { detailOf } from '../../app/queries/event-detail';
import { findBeside, findByRef, findNearest, findWeightiest } from '../../app/queries/find-events';
import { callsOf } from '../../app/queries/functions';
import { panelOf } from '../../app/queries/panels';
import { examples, openExample } from './examples';
import { answersAbout } from './follow-answers';
import { comparingHandlers } from './handlers/comparing';
import type { Handlers } from './handlers/handlers';
import { libraryHandlers } from './handlers/library';
import { liveHandlers } from './handlers/live';
import { sharingHandlers } from './handlers/sharing';
import { newId } from './ids';
import { liveLogs } from './live';
import { runNameOf } from './open-run';
import type { OpenSource } from './open-source';
import { readLines, readUnreadLines, searchLines } from './raw-lines';
import type { Workbench } from './workbench';

/** Serves the window's contract. Every request is checked before it is handled. */
export function createEngine(workbench: Workbench, examplesFolder: string): EngineApi {
  const handlers = handlersFor(workbench, examplesFolder) as Record<keyof EngineApi, (request: unknown) => unknown>;
  const checked = (Object.keys(requestSchemas) as (keyof EngineApi)[]).map((method) => [
    method,
    async (request: unknown): Promise<unknown> => {
      const parsed = requestSchemas[method].safeParse(request);
      if (parsed.success) return await handlers[method](parsed.data);
      const [{ path, message }] = parsed.error.issues;
      throw new InputError(`The request to ${method}`, `is not valid: ${path.join('.')}: ${message}`);
    },
  ]);
  return Object.fromEntries(checked) as EngineApi;
}

function handlersFor(workbench: Workbench, examplesFolder: string): Handlers<EngineApi> {
  const runOf = (id: string): Run => workbench.session.runById(id).run;
  const answersOf = (id: string): ReturnType<typeof answersAbout> => answersAbout(workbench.session.runById(id));
  const sourceOf = ({ run, source }: { run: string; source: string }): OpenSource =>
    workbench.session.runById(run).sourceById(source);

  return {
    ...comparingHandlers(workbench),
    ...libraryHandlers(workbench),
    ...liveHandlers(workbench),
    ...sharingHandlers(workbench),
    state: () => workbench.state(),
    examples: () => examples.map(({ id, title, description }) => ({ id, title, description })),

    open: ({ paths, follow, into }) =>
      follow ? workbench.follow(liveLogs(paths, runNameOf(paths)), into) : workbench.open(paths, into),
    paste: ({ text, into }) => workbench.paste(text, into),
    openExample: ({ id }) => openExample(workbench, id, examplesFolder),
    cancel: () => workbench.cancel(),
    closeSession: () => workbench.closeSession(),
    async removeRun({ run }) {
      const { session } = workbench;
      if (session.folder) throw new InputError(session.name, 'is kept in the library, so its runs stay');
      await (session.runs.length > 1 ? session.removeRun(session.runById(run)) : workbench.closeSession());
    },

    rename: ({ name }) => workbench.changeAndKeep((session) => (session.name = name)),
    addNote: (note) =>
      workbench.changeAndKeep((session) => (session.notes = [...session.notes, { id: newId(), ...note }])),
    editNote: ({ id, text }) =>
      workbench.changeAndKeep(
        (session) => (session.notes = session.notes.map((note) => (note.id === id ? { ...note, text } : note))),
      ),
    removeNote: ({ id }) =>
      workbench.changeAndKeep((session) => (session.notes = session.notes.filter((note) => note.id !== id))),
    setOffset(request) {
      const open = sourceOf(request);
      open.source.offsetMs = request.offsetMs;
      open.changed();
      return workbench.session.changed();
    },
    async setView({ session: id, view }) {
      const session = workbench.sessionById(id);
      if (session) session.view = view;
      await session?.changed();
    },

    overview: ({ run, buckets }) => answersOf(run).overview(buckets),
    charts: ({ run, range, buckets, pauseChart }) => answersOf(run).charts(range, buckets, pauseChart),
    figures: ({ run, range }) => answersOf(run).figures(range),
    findings: ({ run, range }) => findingsOf(runOf(run), range),
    panel: ({ run, name, range, visible, buckets }) => panelOf(runOf(run), name, range, visible, buckets),
    calls: ({ run, name }) => callsOf(runOf(run), name),

    event: ({ run, ref }) => detailOf(runOf(run), findByRef(runOf(run), ref)),
    eventAt: ({ run, tables, time, durationMs }) =>
      detailOf(runOf(run), findNearest(runOf(run), tables, time, durationMs)),
    eventBeside: ({ run, ref, time, direction }) =>
      detailOf(runOf(run), findBeside(runOf(run), ref && findByRef(runOf(run), ref), time, direction)),
    longestEvent: ({ run, range, ...sought }) => detailOf(runOf(run), findWeightiest(runOf(run), range, sought)),

    lines: (request) => readLines(sourceOf(request), request.from, request.count),
    unreadLines: (request) => readUnreadLines(sourceOf(request), request.from, request.count),
    search: (request) => searchLines(sourceOf(request), request.text, request.from, request.direction),
  };
}
