import { finishesLine, mayContinueBinary, PROBE_BYTES } from './cut-lines';
import { headOf, type EvidenceFile } from './evidence';
import { JoinedFile } from './joined-file';
import type { Located } from './rotated-sets';

/** `split` counts from `aa` or `00`. Past `yz` or `89` it takes two more places: `zaaa`, `9000`. */
const FIRST_SUFFIX = /(?:aa|00|01)$/;

/** Puts together what `split -b` or `split -n` has cut, whatever its format. Other files stay as they are. */
export async function joinSplitPieces(files: readonly Located[]): Promise<Located[]> {
  const byLocation = new Map(files.map((located) => [located.location, located]));
  for (const first of files) {
    const { location } = first;
    if (!byLocation.has(location) || !FIRST_SUFFIX.test(location)) continue;
    const pieces = piecesFrom(first, byLocation);
    const parts = pieces.map(({ file }) => file);
    // Two numbered files are more often two logs. If they are rotated ones, their lines will tell.
    if (pieces.length < (location.endsWith('aa') ? 2 : 3) || !(await wereOneFile(parts))) continue;
    for (const piece of pieces.slice(1)) byLocation.delete(piece.location);
    byLocation.set(location, { location, file: new JoinedFile(parts) });
  }
  return [...byLocation.values()];
}

/** All pieces but the last have one size, or sizes a byte apart. The last has less, or the remainder of a division more. */
function piecesFrom(first: Located, byLocation: ReadonlyMap<string, Located>): Located[] {
  const size = first.file.storedBytes ?? NaN;
  const pieces = [first];
  for (let last = first; Math.abs((last.file.storedBytes ?? NaN) - size) <= 1; pieces.push(last)) {
    const next = namesAfter(last.location)
      .flatMap((name) => byLocation.get(name) ?? [])
      .at(0);
    if (!next || !((next.file.storedBytes ?? NaN) <= size + pieces.length)) break;
    last = next;
  }
  return pieces;
}

function namesAfter(name: string): string[] {
  const [lowest, highest] = /\d$/.test(name) ? '09' : 'az';
  const carried = name.length - name.search(new RegExp(`${highest}*$`));
  const place = name.length - carried - 1;
  const next = name.slice(0, place) + String.fromCharCode(name.charCodeAt(place) + 1) + lowest.repeat(carried);
  return next[place] === highest ? [next, next + lowest.repeat(2)] : [next];
}

/** Files that merely have one size, as after `head -c`, each have a beginning of their own. */
async function wereOneFile(parts: readonly EvidenceFile[]): Promise<boolean> {
  const textAt = async (file: EvidenceFile, start: number): Promise<string> =>
    (await headOf(file, PROBE_BYTES, Math.max(0, start))).toString('latin1');
  const opening = await textAt(parts[0], 0);
  for (const [index, part] of parts.slice(1).entries()) {
    const closing = await textAt(parts[index], (parts[index].storedBytes ?? 0) - PROBE_BYTES);
    const next = await textAt(part, 0);
    if (opening.includes('\0') ? mayContinueBinary(opening, next) : finishesLine({ opening, closing }, next))
      return true;
  }
  return false;
}
