import { palette } from './chart';

export const STYLE = `
:root { color-scheme: light; --text: ${palette.text}; --muted: ${palette.muted}; --line: ${palette.grid}; --wash: ${palette.background};
  --danger: #bb2a2a; --warning: #8f5600; --good: #13773f; --hue: ${palette.text}; print-color-adjust: exact; -webkit-print-color-adjust: exact; }
.locks { --hue: ${palette.locks}; } .pauses { --hue: ${palette.pauses}; } .queues { --hue: ${palette.queues}; }
.severe, .worse { --hue: var(--danger); } .warning { --hue: var(--warning); } .better { --hue: var(--good); }
.inconclusive, .fact { --hue: var(--muted); } .equivalent { --hue: #2458c9; }
* { box-sizing: border-box; margin: 0; }
body { background: var(--wash); color: var(--text); font: 14px/1.5 Inter, system-ui, sans-serif; font-variant-ligatures: none; overflow-wrap: anywhere; }
main, footer { max-width: 1080px; margin: 0 auto; padding: 24px 20px; }
footer { padding-top: 0; color: var(--muted); font-size: 12px; }
header { margin: 8px 0 20px; }
section + header { margin-top: 56px; }
h1 { font-size: 26px; line-height: 1.25; letter-spacing: -.01em; }
h2 { color: var(--hue); font-size: 17px; }
h3 { font-size: 14px; }
section { margin-top: 16px; padding: 18px 22px 22px; border: 1px solid var(--line); border-radius: 10px; background: #fff; }
section > * + * { margin-top: 12px; }
section > p + p, article > * + * { margin-top: 4px; }
ul { padding-left: 20px; }
code, pre { padding: 1px 4px; border-radius: 4px; background: var(--wash); font: 12.5px/1.5 ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace; }
section pre { margin-top: 4px; padding: 8px 10px; white-space: pre-wrap; }
.muted, .eyebrow { color: var(--muted); }
.small { font-size: 12.5px; }
.eyebrow { font-size: 11px; font-weight: 600; letter-spacing: .06em; text-transform: uppercase; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(120px, 1fr)); gap: 10px; }
.tiles > div { padding: 12px 16px; border: 1px solid var(--line); border-radius: 10px; background: #fff; color: var(--muted); font-size: 12.5px; }
.tiles b { display: block; color: var(--hue); font-size: 22px; line-height: 1.3; }
article { padding: 2px 0 2px 14px; border-left: 3px solid var(--hue); }
article article { margin-top: 12px; border-left-color: var(--line); }
section > article + article { margin-top: 18px; }
.badge { display: inline-block; padding: 0 8px; border: 1px solid; border-radius: 9px; color: var(--hue); font-size: 11.5px; font-weight: 600; white-space: nowrap; }
h3 .badge { margin-left: 6px; }
.number { display: inline-block; width: 18px; margin-right: 6px; border-radius: 9px; background: var(--text); color: #fff; font: 600 11px/18px Inter, system-ui, sans-serif; text-align: center; }
.note { white-space: pre-wrap; }
.columns { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 18px 32px; align-items: start; }
.columns > .wide, .columns > :only-child { grid-column: 1 / -1; }
.columns > div > * + * { margin-top: 10px; }
section > .columns { margin-top: 18px; }
.flow { column-count: 2; column-gap: 32px; margin-bottom: -18px; }
.flow .ranking { padding-bottom: 18px; }
section > .flow, section > .ranking { margin-top: 18px; }
.ranking { break-inside: avoid; }
.ranking p { margin-top: 4px; color: var(--muted); font-size: 12.5px; }
.split { display: flex; margin: 8px 0; gap: 2px; height: 12px; overflow: hidden; border-radius: 3px; background: var(--wash); }
.split i { min-width: 2px; }
.swatch { display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 2px; }
table { width: 100%; border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums; }
th, td { padding: 4px 0 4px 14px; border-bottom: 1px solid var(--line); text-align: right; vertical-align: top; white-space: nowrap; }
th { border-color: #c5ccd7; color: var(--muted); font-size: 12px; font-weight: 600; }
th:first-child, td:first-child { padding-left: 0; }
.text { text-align: left; white-space: normal; }
td.text:not(:first-child) { overflow-wrap: break-word; }
tfoot td { border: 0; color: var(--muted); font-size: 12px; }
.metrics svg { display: block; width: 140px; height: 19px; margin-left: auto; overflow: visible; fill: var(--muted); font-size: 11px; }
.metrics .margin { stroke: var(--line); stroke-width: 19; } .metrics .interval { stroke: var(--hue); stroke-width: 2; }
.metrics circle { fill: var(--hue); stroke: var(--hue); stroke-width: 1.5; } .metrics .beyond { fill: #fff; }
figcaption { display: flex; flex-wrap: wrap; gap: 0 14px; align-items: baseline; margin-bottom: 4px; color: var(--muted); font-size: 12px; }
figcaption b { margin-right: auto; color: var(--text); font-size: 13px; }
figcaption svg { width: 9px; height: 9px; margin-right: 5px; }
figure > svg { display: block; width: 100%; overflow: visible; fill: var(--muted); font-size: 11px; }
.flames { position: relative; }
.flames span { position: absolute; height: 18px; overflow: hidden; border: solid #fff; border-width: 1px 1px 0 0; border-radius: 3px; background: #f6e3bd; font-size: 11px; line-height: 17px; text-indent: 5px; text-overflow: ellipsis; white-space: nowrap; }
.flames .lock { background: ${palette.series(2)}; font-weight: 600; }
.grid { stroke: var(--line); } .axis { stroke: #aab3c2; } .gap { opacity: .16; }
.line { fill: none; stroke-width: 1.3; stroke-linecap: round; stroke-linejoin: round; }
.restart { stroke: var(--text); stroke-dasharray: 4 3; }
.pin { fill: var(--text); } .pin path { stroke: var(--text); opacity: .35; } .pin text { fill: #fff; font-size: 10px; font-weight: 600; text-anchor: middle; }
@media screen and (max-width: 720px) { .columns { grid-template-columns: minmax(0, 1fr); } .flow { column-count: 1; } section { padding: 14px; overflow-x: auto; } }
tr.topic th { padding-top: 16px; color: var(--text); }
.headline { color: var(--text); } .headline .badge { margin-right: 4px; font-size: 13px; vertical-align: 2px; }
h3 .muted { font-weight: 400; }
@page { margin: 14mm; }
@media print {
  body { background: none; zoom: .72; }
  main, footer { max-width: none; padding: 0; }
  section { padding: 14px 0 0; border-width: 1px 0 0; border-radius: 0; }
  section + header { break-before: page; }
  footer { margin-top: 20px; }
  figure, article, tr, .columns > * { break-inside: avoid; }
  h2, h3, h2 + p, tr.topic { break-after: avoid; }
}`;
