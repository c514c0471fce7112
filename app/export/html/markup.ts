/** HTML that is safe to put in a page. */
class Markup {
  constructor(readonly text: string) {}
}

export type { Markup };
export type Content = Markup | string | number | false | null | undefined | readonly Content[];

const ENTITIES: Readonly<Record<string, string>> = {
  '&': '&amp;',
  '<': '&lt;',
  '>': '&gt;',
  '"': '&quot;',
  "'": '&#39;',
};

function textOf(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (content === false || content === null || content === undefined) return '';
  if (typeof content === 'object') return content.map(textOf).join('');
  return String(content).replace(/[&<>"']/g, (character) => ENTITIES[character]);
}

/** Whatever is put into the template stays text, unless it is markup itself. */
export function html(parts: TemplateStringsArray, ...contents: Content[]): Markup {
  return new Markup(parts.map((part, index) => part.replace(/\s*\n\s*/g, '\n') + textOf(contents[index])).join(''));
}

/** For our own constants, never for anything that was read. */
export function trusted(text: string): Markup {
  return new Markup(text);
}
