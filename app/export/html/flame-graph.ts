import type { FlameGraph, FlameNode } from '../../api';
import { formatWaiting, layOutFlames } from '../../chart/flames';
import { withoutPackage } from '../../chart/lock-names';
import { formatCount } from '../../format';
import { html, type Content } from './markup';

const ROW_PX = 18;
/** At each end of a stretch of frames without a fork. */
const KEPT_FRAMES = 6;

export function flameFigure({ unit, root }: FlameGraph): Content {
  if (!(root.value > 0)) return null;
  const { blocks, rows } = layOutFlames(folded(root));
  const percent = (share: number): string => `${(share * 100).toFixed(2)}%`;
  const frames = blocks.map(({ node: { name, value, isLock }, path, left, width }) => {
    const amount = formatWaiting(value, unit);
    const place = `left:${percent(left)};width:${percent(width)};bottom:${path.length * ROW_PX}px`;
    return html`<span class="${isLock && 'lock'}" style="${place}" title="${name}: ${amount}"
      >${withoutPackage(name)} ${(isLock || path.length === 0) && amount}</span
    >`;
  });
  return html`<figure class="wide">
    <figcaption><b>Where threads waited</b>Callers below, the lock on top</figcaption>
    <div class="flames" style="height:${rows * ROW_PX}px">${frames}</div>
  </figure>`;
}

/** A page cannot scroll a deep stack, so the middle of a long stretch without a fork becomes one frame. */
function folded(first: FlameNode): FlameNode {
  const stretch = [first];
  let last = first;
  while (last.children.length === 1 && last.children[0].value === last.value) stretch.push((last = last.children[0]));
  const hidden = stretch.length - 2 * KEPT_FRAMES;
  if (hidden > KEPT_FRAMES) stretch.splice(KEPT_FRAMES, hidden, { ...first, name: `… ${formatCount(hidden)} frames` });
  return stretch.reduceRight((children, node) => [{ ...node, children }], last.children.map(folded))[0];
}
