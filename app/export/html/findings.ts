import type { Axis, Finding, StalledTime } from '../../api';
import { incidentsOf } from '../../findings/incidents';
import { disguisedSentences, stalledGroups, uncheckedByAdvice } from '../../findings/outline';
import { formatDuration, formatShare } from '../../format';
import { whereabouts } from '../outline/sections';
import { palette } from './chart';
import { html, type Content, type Markup } from './markup';
import { prose } from './page';

const PART_COLOURS = { stopped: [0, 4, 5], waiting: [2, 3, 1] };

export function incidents(findings: readonly Finding[], axis: Axis | null): Content {
  const details = (finding: Finding): Markup =>
    html`${whereabouts(finding, axis).map((line) => html`<p class="muted small">${line}</p>`)}
      <p>${prose(finding.evidence)}</p>
      ${finding.advice && html`<p><b>What to do.</b> ${prose(finding.advice)}</p>`}`;
  const found = incidentsOf(findings).map(
    ({ cause, others, severity }) =>
      html`<article class="${severity}">
        <h3>${cause.title}<span class="badge">${severity}</span></h3>
        ${details(cause)}
        ${others.map(
          (other) =>
            html`<article>
              <h3><span class="muted">With it:</span> ${other.title}</h3>
              ${details(other)}
            </article>`,
        )}
      </article>`,
  );
  if (found.length > 0) return found;
  const wasChecked = findings.some(({ status }) => status === 'clear');
  return html`<article class="${wasChecked ? 'better' : 'inconclusive'}">
    <h3>${wasChecked ? 'Nothing found in what could be checked' : 'This evidence allows no check'}</h3>
  </article>`;
}

/** The rules that found nothing, and those that lack their evidence. */
export function otherChecks(findings: readonly Finding[]): Content {
  const unchecked = uncheckedByAdvice(findings).map(
    ([advice, rules]) => html`<li><b>${rules.map(({ title }) => title).join(' · ')}.</b> ${prose(advice)}</li>`,
  );
  const clear = findings.filter(({ status }) => status === 'clear').map(({ title }) => title);
  return [
    unchecked.length > 0 &&
      html`<div class="small">
        <p class="eyebrow">Could not check</p>
        <ul>
          ${unchecked}
        </ul>
      </div>`,
    clear.length > 0 &&
      html`<div class="small">
        <p class="eyebrow">Clear</p>
        <p class="muted">${clear.join(' · ')}</p>
      </div>`,
  ];
}

/** A bar and its parts for each group. */
export function stalledTime(stalled: StalledTime): Markup[] {
  const groups = stalledGroups(stalled).map(({ name, title, totalMs, parts }) => {
    const colourOf = (part: number): string => palette.series(PART_COLOURS[name][part]);
    const bar = parts.map(
      ({ ms }, part) =>
        !!ms && html`<i style="flex-grow:${Math.round((1000 * ms) / totalMs)};background:${colourOf(part)}"></i>`,
    );
    const rows = parts.map(
      ({ label, ms }, part) =>
        html`<tr>
          <td class="text">
            <i class="swatch" style="background:${ms === null ? palette.track : colourOf(part)}"></i>${label}
          </td>
          ${
            ms === null
              ? html`<td class="muted" colspan="2">not recorded</td>`
              : html`<td>${formatDuration(ms)}</td>
                  <td class="muted">${totalMs > 0 && formatShare(ms / totalMs)}</td>`
          }
        </tr>`,
    );
    return html`<div>
      <h3>${title}: ${formatDuration(totalMs)}</h3>
      <div class="split">${bar}</div>
      <table>
        ${rows}
      </table>
    </div>`;
  });
  return [...groups, ...disguisedSentences(stalled).map((sentence) => html`<p class="wide muted">${sentence}</p>`)];
}
