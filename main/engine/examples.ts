import { join } from 'node:path';
import type { Example, Sides } from '../../app/api';
import { bySide } from '../../app/compare/sides';
import { InputError } from '../../app/errors';
import type { RunPaths } from '../sources/nodes';
import { addRuns, loadComparison, loadFleet } from './load-runs';
import type { Workbench } from './workbench';

/** Paths are within the examples' folder. */
type RecordedExample = Example & ({ run: RunPaths } | { sides: Sides<RunPaths[]> } | { fleet: string });

function fiveRuns(name: string, stem: string): RunPaths[] {
  return [1, 2, 3, 4, 5].map((run) => ({ name: `${name} ${run}`, paths: [`${stem}-${run}.log.gz`] }));
}

/** Real recordings. examples/README.md says how each was made. */
export const examples: readonly RecordedExample[] = [
  {
    id: 'stall',
    title: 'A stall in all three views',
    description:
      'A JVM whose pauses grow as one GC worker is left with all the work, beside an Erlang node with a contended ETS table.',
    run: { name: 'JVM and Erlang node', paths: ['stall-gc.log.gz', 'stall-lcnt.log'] },
  },
  {
    id: 'work-stealing',
    title: 'Work stealing: a tree against a chain',
    description: 'The same number of objects twice. GC workers can share a tree, but not a linked list.',
    sides: {
      baseline: [{ name: 'Tree', paths: ['tree.log.gz'] }],
      candidate: [{ name: 'Chain', paths: ['chain.log.gz'] }],
    },
  },
  {
    id: 'weak-references',
    title: 'Weak references: G1 against Parallel',
    description: 'JDK 8 clears 1.5 million weak references many times slower in G1’s remark than under Parallel.',
    sides: {
      baseline: [{ name: 'G1', paths: ['weak-g1.log.gz'] }],
      candidate: [{ name: 'Parallel', paths: ['weak-parallel.log.gz'] }],
    },
  },
  {
    id: 'region-events',
    title: 'Shenandoah with region events off and on',
    description: 'What recording each change of a heap region adds to the pauses, over five runs a side.',
    sides: {
      baseline: fiveRuns('Events off', 'region-events/off'),
      candidate: fiveRuns('Events on', 'region-events/on'),
    },
  },
  {
    id: 'ets-fix',
    title: 'An ETS table before and after a fix',
    description:
      'Lookups that scan a table under its one lock, against a table with the right key and write_concurrency.',
    sides: { baseline: fiveRuns('Before', 'ets-fix/before'), candidate: fiveRuns('After', 'ets-fix/after') },
  },
  {
    id: 'fleet',
    title: 'A fleet with 4 fast nodes of 32',
    description: 'One program on 32 JVMs, of which four pause a quarter as often. Their flags say why.',
    fleet: 'fleet',
  },
];

/** An example is only viewed, so that looking at one leaves nothing in the library. */
export async function openExample(workbench: Workbench, id: string, folder: string): Promise<void> {
  const example = examples.find((example) => example.id === id);
  if (!example) throw new InputError(`The example ${id}`, 'does not exist');
  const located = ({ name, paths }: RunPaths): RunPaths => ({ name, paths: paths.map((path) => join(folder, path)) });
  await workbench.openSession(example.title, (session, work) => {
    if ('run' in example) return addRuns(session, [located(example.run)], work);
    if ('fleet' in example) return loadFleet(session, [join(folder, example.fleet)], work);
    return loadComparison(
      session,
      bySide((side) => example.sides[side].map(located)),
      work,
    );
  });
}
