import type { TextFormat } from './reader';

/** Every text format. A line that the reader at work leaves is offered to the others in this order. */
export const textFormats: readonly TextFormat[] = [];
