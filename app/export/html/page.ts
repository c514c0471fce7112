import type { Block, TableBlock } from '../outline/blocks';
import { formatCount } from '../../format';
import { html, trusted, type Content, type Markup } from './markup';
import { STYLE } from './style';

/** By it we know a report, and may replace one. */
export const REPORT_START = '<!doctype html>\n<!-- A report from Stallsight -->\n';

/** Were a name ever to become markup, it could still run nothing and load nothing. */
const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

export function page(title: string, body: Content): string {
  const document = html`<html lang="en">
    <head>
      <meta charset="utf-8" />
      <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
      <meta name="viewport" content="width=device-width, initial-scale=1" />
      <title>${title} · Stallsight</title>
      ${trusted(`<style>${STYLE}</style>`)}
    </head>
    <body>
      <main>${body}</main>
      <footer>Made with Stallsight. It holds figures, names and notes, and none of the service’s own output.</footer>
    </body>
  </html>`;
  return `${REPORT_START}${document.text}\n`;
}

export function heading(kind: string, title: string, lines: readonly string[]): Markup {
  return html`<header>
    <p class="eyebrow">${kind}</p>
    <h1>${title}</h1>
    ${lines.filter(Boolean).map((line) => html`<p class="muted">${line}</p>`)}
  </header>`;
}

export function section(title: string, content: Content, className = ''): Markup {
  return html`<section class="${className}">
    <h2>${title}</h2>
    ${content}
  </section>`;
}

/** Side by side where they are narrow enough. Nothing if there are none. */
export function columns(items: readonly Content[]): Content {
  return items.some(Boolean) && html`<div class="columns">${items}</div>`;
}

/** Backticks mark code. */
export function prose(text: string): Content {
  return text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html`<code>${part}</code>` : part));
}

/** Beyond so many characters, a table takes the page's whole width. */
const NARROW_CHARACTERS = 62;

export function table({ header, rows, textColumns, more }: TableBlock): Markup {
  const width = header.reduce(
    (sum, title, column) => sum + 2 + Math.max(title.length, ...rows.map((row) => row[column].length)),
    0,
  );
  const align = (column: number): string => (column < textColumns ? 'text' : '');
  return html`<table class="${width > NARROW_CHARACTERS ? 'wide' : ''}">
    <thead>
      <tr>
        ${header.map((title, column) => html`<th class="${align(column)}">${title}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${rows.map(
        (row) =>
          html`<tr>
            ${row.map((cell, column) => html`<td class="${align(column)}">${cell}</td>`)}
          </tr>`,
      )}
    </tbody>
    ${
      more > 0 &&
      html`<tfoot>
        <tr>
          <td class="text" colspan="${header.length}">and ${formatCount(more)} more</td>
        </tr>
      </tfoot>`
    }
  </table>`;
}

/** The charts come after the opening lines. Tables that follow each other share their rows of the page. */
export function blocks(all: readonly Block[], charts: Content): Content {
  const isTable = (block: Block | undefined): block is TableBlock => typeof block === 'object' && 'rows' in block;
  const opening = all.findIndex((block) => block === '' || isTable(block));
  const laidOut = all.map((block, index): Content => {
    if (typeof block === 'string') return block && html`<p>${block}</p>`;
    if (!isTable(block)) return html`<pre>${block.command}</pre>`;
    if (isTable(all[index - 1])) return null;
    const end = all.findIndex((next, at) => at > index && !isTable(next));
    return columns(
      all
        .slice(index, end < 0 ? undefined : end)
        .filter(isTable)
        .map(table),
    );
  });
  return laidOut.toSpliced(opening < 0 ? all.length : opening, 0, charts);
}
