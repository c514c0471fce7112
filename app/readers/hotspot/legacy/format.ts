import { emptyStamp } from '../../../model/time';
import type { Position, TextFormat } from '../../reader';
import { Shapes } from '../../text/shapes';
import { PIECE_OF_RECORD, tokenize } from './plan';
import { FORMAT_NAME, LegacyReader } from './reader';
import { StampPlace, stampRule } from './stamps';

/** Null for lines in which no event has a stamp. */
const stampPlaces = new Shapes<StampPlace | null>(({ text }) => {
  const tokens = tokenize(text)?.tokens ?? [];
  const stamp = tokens.find((token, index) => token.rule === stampRule && tokens[index + 1]?.rule?.dated);
  return stamp ? new StampPlace(stamp) : null;
});

export const hotspotLegacy: TextFormat = {
  name: FORMAT_NAME,
  description: 'HotSpot GC logs of JDK 8 and earlier',
  clue: PIECE_OF_RECORD.source,
  createReader: (context) => new LegacyReader(context),

  /** Rotation repeats the banner, so no line says by itself that a VM starts. */
  positionOf(text: string): Position | null {
    const place = stampPlaces.planFor(text, 0, text.length);
    if (!place) return null;
    const position = { ...emptyStamp(), gcId: NaN, startsVm: false };
    place.read(position);
    // A concurrent cycle keeps its id while later pauses count on, so ids order nothing here.
    return Number.isNaN(position.wall) && Number.isNaN(position.uptime) ? null : position;
  },
};
