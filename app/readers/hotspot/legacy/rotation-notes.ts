// What JDK 8 writes around the records of a file that it rotates. The dates are local, and to the second.

const DATE = String.raw`(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d)`;
const CREATED = new RegExp(`^${DATE} GC log file created`);
const SAVED = new RegExp(`${DATE} GC log (?:file has reached|rotation request).*\\s*$`);
const LONGEST_NOTE = 5000;

/** The banner of any later file comes after the note of its creation. */
export function beginsWithBanner(opening: string): boolean {
  return /^(?:OpenJDK|Java HotSpot).* JRE \(/.test(opening);
}

/** NaN without a note. */
export function createdAt(opening: string): number {
  return dateIn(CREATED.exec(opening));
}

/** NaN without a note. */
export function savedAt(closing: string): number {
  return dateIn(SAVED.exec(closing.slice(-LONGEST_NOTE)));
}

function dateIn(note: RegExpExecArray | null): number {
  return note ? Date.parse(`${note[1]}T${note[2]}Z`) : NaN;
}
