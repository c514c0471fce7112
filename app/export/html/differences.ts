import type { ComparedMetric, Comparison } from '../../api';
import { drawnRatio, isProminent, metricSections, placeOn, ratioScale } from '../../chart/differences';
import type { Scale } from '../../chart/scales';
import { SIDE_STYLES } from '../../chart/side-styles';
import { SIDES } from '../../compare/sides';
import { formatInterval, formatMetric, formatRatio, labelsByAdvice } from '../../compare/wording';
import { formatCount, formatShare } from '../../format';
import { html, type Content, type Markup } from './markup';
import { prose } from './page';

/** Of one topic, however many locks or counters changed. */
const MOST_ROWS = 40;
const COLUMNS = 7;

export function metricTable({ metrics, margin }: Comparison): Content {
  const scale = ratioScale(metrics, margin);
  const ticks = scale.ticks.map(
    ({ value, label }, index) =>
      html`<text x="${placeOn(scale, value)}%" y="14" text-anchor="${['start', 'middle', 'end'][index]}"
        >${label}</text
      >`,
  );
  const bodies = metricSections(metrics).map(({ title, rows }) => {
    const shown = rows.filter(isProminent).slice(0, MOST_ROWS);
    return html`<tbody>
      <tr class="topic">
        <th class="text" colspan="${COLUMNS}">${title}</th>
      </tr>
      ${shown.map((metric) => metricRow(metric, scale, margin))}
      ${
        shown.length < rows.length &&
        html`<tr>
          <td class="text muted" colspan="${COLUMNS}">and ${formatCount(rows.length - shown.length)} more</td>
        </tr>`
      }
    </tbody>`;
  });
  return html`<table class="metrics">
      <thead>
        <tr>
          <th class="text">Metric</th>
          ${SIDES.map((side) => html`<th>${SIDE_STYLES[side].label}</th>`)}
          <th>Ratio</th>
          <th>Interval</th>
          <th><svg role="img" aria-label="Ratio and interval">${ticks}</svg></th>
          <th>Verdict</th>
        </tr>
      </thead>
      ${bodies}
    </table>
    <p class="muted small">
      The ratio is candidate over baseline. The grey band is the margin: a change within ${formatShare(margin)} is no
      change.
    </p>
    ${advice(metrics)}`;
}

function metricRow(metric: ComparedMetric, scale: Scale, margin: number): Markup {
  const { label, unit, verdict } = metric;
  return html`<tr class="${verdict ?? 'fact'}">
    <td class="text">${label}</td>
    ${SIDES.map((side) => html`<td>${formatMetric(metric[side], unit)}</td>`)}
    <td><b>${formatRatio(metric)}</b></td>
    <td class="muted">${formatInterval(metric)}</td>
    <td>${ratioBar(metric, scale, margin)}</td>
    <td>
      ${verdict ? html`<span class="badge">${verdict}</span>` : html`<span class="muted small">not judged</span>`}
    </td>
  </tr>`;
}

/** A ratio beyond the scale is a hollow dot at its edge. */
function ratioBar(metric: ComparedMetric, scale: Scale, margin: number): Markup {
  const at = (ratio: number): string => `${placeOn(scale, ratio).toFixed(1)}%`;
  const ratio = drawnRatio(metric);
  const isBeyond = ratio !== null && (ratio < scale.from || ratio > scale.to);
  return html`<svg aria-hidden="true">
    <line class="margin" x1="${at(1 / (1 + margin))}" x2="${at(1 + margin)}" y1="50%" y2="50%" />
    <line class="axis" x1="50%" x2="50%" y2="100%" />
    ${metric.low !== null && html`<line class="interval" x1="${at(metric.low)}" x2="${at(metric.high ?? Infinity)}" y1="50%" y2="50%" />`}
    ${ratio !== null && html`<circle class="${isBeyond ? 'beyond' : ''}" cx="${at(ratio)}" cy="50%" r="3" />`}
  </svg>`;
}

/** Metrics that are undecided for one reason share a line. */
function advice(metrics: readonly ComparedMetric[]): Content {
  const items = labelsByAdvice(metrics).map(
    ([advice, names]) => html`<li><b>${names.join('; ')}.</b> ${prose(advice)}</li>`,
  );
  return (
    items.length > 0 &&
    html`<div class="small">
      <p class="eyebrow">What would settle it</p>
      <ul>
        ${items}
      </ul>
    </div>`
  );
}
