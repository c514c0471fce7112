import { join } from 'node:path';
import type { Example } from '../../app/api';
import { InputError } from '../../app/errors';

interface RecordedExample extends Example {
  runs: { name: string; files: string[] }[];
}

/** Real recordings. examples/README.md says how each was made. */
export const examples: readonly RecordedExample[] = [
  {
    id: 'stall',
    title: 'A stall in all three views',
    description:
      'A JVM whose pauses grow as one GC worker is left with all the work, beside an Erlang node with a contended ETS table.',
    runs: [{ name: 'JVM and Erlang node', files: ['stall-gc.log.gz', 'stall-lcnt.log'] }],
  },
  {
    id: 'work-stealing',
    title: 'Work stealing: a chain against a tree',
    description: 'The same number of objects twice. GC workers can share a tree, but not a linked list.',
    runs: [
      { name: 'Chain', files: ['chain.log.gz'] },
      { name: 'Tree', files: ['tree.log.gz'] },
    ],
  },
  {
    id: 'weak-references',
    title: 'Weak references in G1’s remark',
    description: 'JDK 8 clears 1.5 million weak references many times slower under G1 than under Parallel.',
    runs: [
      { name: 'G1', files: ['weak-g1.log.gz'] },
      { name: 'Parallel', files: ['weak-parallel.log.gz'] },
    ],
  },
];

export function exampleRuns(id: string, folder: string): { title: string; runs: { name: string; paths: string[] }[] } {
  const example = examples.find((example) => example.id === id);
  if (!example) throw new InputError(`The example ${id}`, 'does not exist');
  return {
    title: example.title,
    runs: example.runs.map(({ name, files }) => ({ name, paths: files.map((file) => join(folder, file)) })),
  };
}
