import type { Charts, QueueChart } from '../api';
import { formatCompact, formatCountOf, formatDuration, formatShare } from '../format';
import { Cells, channelsOf } from './cells';
import type { Canvas, Drawing, Frame, Painter, Readout } from './drawing';
import { laneScale } from './scales';
import { formatMoment } from '../time/labels';
import { clamp } from '../time/ranges';
import { timeScale } from '../time/ticks';

/** Thinner lanes show load by shade, since a bar's height could not be read. */
export const BAR_LANE_PX = 9;
const MOST_READOUT_LANES = 8;

interface Column {
  left: number;
  right: number;
}

/** A lane for each worker. A cell is as full as the worker was busy, against that job's busiest. */
export function describeLanes({ range, queues }: Charts, canvas: Canvas): Drawing {
  const { palette, height } = canvas;
  const names = queues.lanes.map((lane) => (/^\d+$/.test(lane) ? `w${lane}` : lane));
  const asBars = height / names.length >= BAR_LANE_PX;
  return {
    overTime: true,
    x: timeScale(canvas.axis, range, canvas.width),
    y: laneScale(names, height),
    legend: [
      { name: queues.unit === 'ms' ? 'Time working' : 'Tasks done', colour: palette.queues, symbol: 'square' },
      { name: 'Short of the busiest worker', colour: palette.track, symbol: 'square' },
    ],
    emptyText: queues.times.length === 0 ? 'No parallel work in this range' : undefined,
    paint: (context, frame, stretch) => (asBars ? paintBars(context, frame, queues) : stretch(shades(frame, queues))),
    inspect: (x, y, frame) => inspect(queues, names, x, y, frame),
  };
}

/** Each column is centred on its time, and as wide as its neighbours allow, so that six jobs read as well as 500,000. */
function layOutColumns({ times }: QueueChart, frame: Frame): Column[] {
  const reach = clamp(frame.width / (times.length + 1) / 2, 2, Math.max(20, frame.width / 24));
  const centres = Array.from(times, (time) => Math.min(frame.width, frame.x(time)));
  return centres.map((centre, index) => {
    const left = Math.round(Math.max(centre - reach, ((centres[index - 1] ?? -Infinity) + centre) / 2));
    const right = Math.round(Math.min(centre + reach, ((centres[index + 1] ?? Infinity) + centre) / 2));
    const seam = right - left >= 12 ? 2 : right - left >= 5 ? 1 : 0;
    return { left, right: Math.max(left + 1, right - seam) };
  });
}

function paintBars(context: Painter, frame: Frame, queues: QueueChart): void {
  const columns = layOutColumns(queues, frame);
  const lanes = queues.lanes.length;
  const seam = frame.height / lanes > 30 ? 4 : frame.height / lanes > 14 ? 2 : 1;
  for (const colour of [frame.palette.track, frame.palette.queues]) {
    context.fillStyle = colour;
    for (let lane = 0; lane < lanes; lane++) {
      const bottom = Math.round(frame.y(lane + 1)) - seam;
      const room = bottom - Math.round(frame.y(lane));
      columns.forEach(({ left, right }, column) => {
        const load = queues.load[column * lanes + lane];
        if (Number.isNaN(load)) return;
        const filled = colour === frame.palette.track ? room : Math.max(load > 0 ? 1 : 0, Math.round(room * load));
        context.fillRect(left, bottom - filled, right - left, filled);
      });
    }
  }
}

function shades(frame: Frame, queues: QueueChart): Cells {
  const lanes = queues.lanes.length;
  const cells = new Cells(frame.width, lanes);
  const [empty, full] = [frame.palette.track, frame.palette.queues].map(channelsOf);
  layOutColumns(queues, frame).forEach(({ left, right }, column) => {
    for (let lane = 0; lane < lanes; lane++) {
      const load = queues.load[column * lanes + lane];
      if (Number.isNaN(load)) continue;
      for (let x = Math.max(0, left); x < Math.min(frame.width, right); x++) cells.shade(x, lane, empty, full, load);
    }
  });
  return cells;
}

/** The lanes near the pointed one, as many as a readout holds. */
export function lanesAround(pointed: number, lanes: number): number[] {
  const length = Math.min(lanes, MOST_READOUT_LANES);
  const first = clamp(Math.floor(pointed) - MOST_READOUT_LANES / 2, 0, lanes - length);
  return Array.from({ length }, (_, index) => first + index);
}

function inspect(queues: QueueChart, names: string[], x: number, y: number | null, frame: Frame): Readout | null {
  const column = layOutColumns(queues, frame).findIndex(({ left, right }) => x >= left - 1 && x <= right + 2);
  if (column < 0) return null;
  const rows = lanesAround(((y ?? 0) / frame.height) * names.length, names.length).map((lane) => {
    const label = names[lane];
    const cell = column * names.length + lane;
    const work = queues.work[cell];
    const amount = queues.unit === 'ms' ? formatDuration(work) : `${formatCompact(work)} tasks`;
    return { label, value: Number.isNaN(work) ? 'took no part' : `${amount} · ${formatShare(queues.load[cell])}` };
  });
  const time = queues.times[column];
  return {
    title: `${formatMoment(frame.axis, time)} · ${formatCountOf(queues.counts[column], 'job')}`,
    rows,
    event: { tables: ['jobs', 'queueTables'], time },
  };
}
