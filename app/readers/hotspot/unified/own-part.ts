/** The messages whose rules leave their end open, each up to where it is sure to be the JVM's. */
const OWN_PART = new RegExp(
  [
    String.raw`Using \d+(?: of \d+)? [Ww]orkers(?: of \d+)?(?= for )`,
    String.raw`->\d+[BKMGT]\(\d+[BKMGT]\)(?= [A-Z][A-Za-z]+: )`,
    String.raw`Metaspace: \d+[BKMGT] used, \d+[BKMGT]`,
    String.raw`Allocated: +-(?: +\d+[BKMGT] \(\d+%\)){3}`,
    String.raw`Reference Discovered: \d+, [A-Za-z]+: \d+`,
    String.raw`Reaching safepoint: .*? Total: \d+ ns`,
    String.raw`gc\+task\+stats\. Did you mean`,
    String.raw`thr +q?push .*?(?:omax|ovflw-max)`,
    String.raw`--strong roots--|thr +ms +ms +% +ms +% +attempts`,
    String.raw`Pause (?:Remark|Cleanup|(?:Init|Final) (?:Mark|Update Refs|Roots)|(?:Mark|Relocate) (?:Start|End))(?=[A-Za-z ]+$)`,
  ].join('|'),
);

/** A line that a rule has read, without any words that a service may have put after it. It reads to the same rows. */
export function ownPartOf(text: string): string {
  const found = OWN_PART.exec(text);
  return found ? text.slice(0, found.index + found[0].length) : text;
}
