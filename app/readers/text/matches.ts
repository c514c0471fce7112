/** As `matchAll`, which copies its pattern at each call. The pattern is global, and cannot match an empty text. */
export function matchesOf(pattern: RegExp, text: string): RegExpExecArray[] {
  const matches: RegExpExecArray[] = [];
  for (let found; (found = pattern.exec(text));) matches.push(found);
  return matches;
}
