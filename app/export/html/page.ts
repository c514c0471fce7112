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

export function table({ header, rows, textColumns, more }: TableBlock): Markup {
  const align = (column: number): string => (column < textColumns ? 'text' : '');
  return html`<table>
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

/** Beyond so many characters, a table takes the page's whole width. */
const NARROW_CHARACTERS = 72;

function isNarrow({ header, rows }: TableBlock): boolean {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column].length)));
  return widths.reduce((sum, width) => sum + width + 2, 0) <= NARROW_CHARACTERS;
}

/** Text, then charts, then tables, each with the lines that follow it directly. Narrow ones flow in two columns. */
export function blocks(all: readonly Block[], charts: Content): Content {
  const text: Markup[] = [];
  const tables: { narrow: boolean; parts: Markup[] }[] = [];
  let open = text;
  for (const block of all) {
    if (block === '') open = text;
    else if (typeof block === 'string') open.push(html`<p>${block}</p>`);
    else if ('command' in block) open.push(html`<pre>${block.command}</pre>`);
    else tables.push({ narrow: isNarrow(block), parts: (open = [table(block)]) });
  }
  const flowing = tables.filter(({ narrow }) => narrow).length > 1;
  const laidOut = (narrow: boolean): Content =>
    tables.map((one) => (flowing && one.narrow) === narrow && html`<div class="ranking">${one.parts}</div>`);
  return [text, charts, laidOut(false), flowing && html`<div class="flow">${laidOut(true)}</div>`];
}
