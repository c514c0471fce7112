/**
 * Brings what matters of the current line into view: a search match, or else the message. A line's
 * leading [decorators] are often wider than the pane, so as many as need be are scrolled out of sight.
 */
export function scrollAcrossToCurrentLine(log: HTMLElement): void {
  const code = log.querySelector('[aria-current=true] code');
  const gutter = code?.previousElementSibling;
  if (!code || !gutter) return;
  const text = code.textContent;
  const box = code.getBoundingClientRect();
  const roomPx = log.clientWidth - gutter.clientWidth;
  const characterPx = box.width / text.length;

  let hiddenPx = 0;
  for (const decorator of text.matchAll(/\[[^[\]]*\](?=[[ ])/gy)) {
    if (box.width - hiddenPx > roomPx) hiddenPx += decorator[0].length * characterPx;
  }
  const match = code.querySelector('mark')?.getBoundingClientRect();
  if (match && (match.left - box.left < hiddenPx || match.right - box.left > hiddenPx + roomPx)) {
    hiddenPx = Math.max(0, match.left - box.left - roomPx / 3);
  }
  // Without this, shorter lines would take the room to scroll away again.
  log.style.setProperty('--least-width', `${hiddenPx + log.clientWidth}px`);
  log.scrollLeft = hiddenPx;
}
