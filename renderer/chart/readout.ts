import type { Readout } from '../../app/chart/drawing';

const OFFSET_PX = 14;

// One tooltip for all charts, outside React since it changes with every mouse move.
const tooltip = element('div', 'readout');
tooltip.role = 'tooltip';
tooltip.hidden = true;
document.body.append(tooltip);

/** Names come from logs, so they only ever become text nodes. */
function element(tag: string, className: string, ...content: (string | Node)[]): HTMLElement {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...content);
  return created;
}

export function showReadout({ title, rows }: Readout, clientX: number, clientY: number): void {
  const lines = rows.map(({ label, value, colour }) => {
    const line = element('div', 'readout-row', element('span', 'truncated', label), element('b', '', value));
    if (colour) {
      const swatch = element('i', 'swatch');
      swatch.style.background = colour;
      line.prepend(swatch);
    }
    return line;
  });
  tooltip.replaceChildren(element('div', 'readout-title truncated', title), ...lines);
  tooltip.hidden = false;
  const { offsetWidth, offsetHeight } = tooltip;
  const fitsRight = clientX + OFFSET_PX + offsetWidth < innerWidth;
  const x = fitsRight ? clientX + OFFSET_PX : clientX - OFFSET_PX - offsetWidth;
  const y = Math.min(clientY + OFFSET_PX, innerHeight - offsetHeight - OFFSET_PX);
  tooltip.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px)`;
}

export function hideReadout(): void {
  tooltip.hidden = true;
}
