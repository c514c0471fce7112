import { NO_CELL } from './cursor';
import type { Decoder } from './decoder';
import type { Shape, Type } from './metadata';
import { methodNameOf } from './names';
import { skip, stepsOf } from './steps';

const FRAME_FIELDS = ['method', 'lineNumber'];
const frame = new Float64Array(FRAME_FIELDS.length);

/** Names the frames of a chunk's stacks. Deep stacks are most of what is decoded, so no frame becomes a struct. */
export class Stacks {
  private readonly frames: Shape | undefined;
  private readonly frameSteps: Int32Array;
  private method: Shape | undefined;
  private readonly methodNames = new Map<number, string>();

  constructor(
    private readonly decoder: Decoder,
    private readonly type: Type,
  ) {
    this.frames = type.fields.find(
      ({ name, encoding, isArray }) => name === 'frames' && encoding === 'struct' && isArray,
    );
    this.frameSteps = Int32Array.from(
      this.frames ? stepsOf(this.frames.type, (path, shape) => this.cellFor(path, shape)) : [],
    );
  }

  /** Such as "com.shop.PriceCache.lookup:88", the innermost first. */
  framesAt(offset: number): string[] {
    const names: string[] = [];
    if (!this.frames) return names;
    const cursor = this.decoder.cursorAt(offset);
    for (const field of this.type.fields.slice(0, this.type.fields.indexOf(this.frames))) skip(cursor, field);
    frame.fill(0);
    for (let left = cursor.count(); left > 0; left--) {
      cursor.follow(this.frameSteps, frame, 0);
      const method = this.methodNames.get(frame[0]) ?? this.nameMethod(frame[0]);
      const line = frame[1] | 0;
      names.push(line > 0 ? `${method}:${line}` : method);
    }
    return names;
  }

  private nameMethod(key: number): string {
    const name = methodNameOf(this.decoder.constant(this.method?.type, key));
    this.methodNames.set(key, name);
    return name;
  }

  private cellFor(path: string, shape: Shape): number {
    if (path === 'method' && shape.encoding === 'key') this.method = shape;
    else if (path !== 'lineNumber' || shape.encoding !== 'varint') return NO_CELL;
    return FRAME_FIELDS.indexOf(path);
  }
}
