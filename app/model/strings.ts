/** An index into a run's `StringPool`. */
export type StringId = number;

/** The empty string, and the value of an unset string cell. */
export const NO_STRING: StringId = 0;

export class StringPool {
  private readonly texts = [''];
  private readonly ids = new Map<string, StringId>([['', NO_STRING]]);

  get size(): number {
    return this.texts.length;
  }

  idOf(text: string): StringId {
    let id = this.ids.get(text);
    if (id === undefined) {
      id = this.texts.length;
      const own = interned(text);
      this.texts.push(own);
      this.ids.set(own, id);
    }
    return id;
  }

  textOf(id: StringId): string {
    return this.texts[id];
  }
}

/** V8's one copy of a text that is a property's name. It is found by its address, and keeps no chunk alive. */
function interned(text: string): string {
  return Object.keys({ __proto__: null, [text]: true })[0];
}

/** A copy of a slice, which would otherwise keep the whole chunk it was cut from alive. */
export function detach(text: string): string {
  return ` ${text}`.slice(1);
}
