import type { TextFormat } from '../../reader';
import { FORMAT_NAME, SampleReader } from './reader';

export const beamSamples: TextFormat = {
  name: FORMAT_NAME,
  description: 'the samples that Stallsight takes of an Erlang node',
  createReader: (context) => new SampleReader(context),
  // They are never rotated.
  positionOf: () => null,
};
