/** Sections with no lines are left out, but for the first. */
export function sectionsText(sections: readonly (readonly [title: string, lines: readonly string[]])[]): string {
  return sections
    .filter(([, lines], index) => index === 0 || lines.length > 0)
    .map(([title, lines]) => [title, ...indented(lines.slice(lines[0] === '' ? 1 : 0))].join('\n'))
    .join('\n\n');
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `  ${line}`);
}
