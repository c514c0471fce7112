import './cache-lines.css';
import type { ReactElement } from 'react';
import type { CacheLine, CacheLineAccess, CacheLineOffset, Sharing } from '../../../app/api';
import { formatCount, formatCountOf } from '../../../app/format';
import { showLine } from '../../state/log';
import { Prose } from '../../ui/Sentences';
import { detail, plural, type Badge } from '../headline';
import { Capped } from './Capped';
import type { PanelKind } from './panel';

const VERDICTS: Record<Sharing, string> = {
  false: 'False sharing',
  true: 'True sharing',
  mixed: 'Mixed sharing',
  undetermined: 'Undetermined',
};

const PERF_SAMPLES: Badge = {
  label: 'samples',
  hint: 'Counts are samples of perf c2c over its whole run, not accesses.',
};

export const cacheLinesPanel: PanelKind<CacheLine[]> = {
  label: 'Cache lines',
  show: (lines, { controls }) => ({
    shape: 'wide',
    timed: false,
    badge: PERF_SAMPLES,
    headline: {
      figure: formatCount(lines.length),
      meaning: plural(lines.length, 'contended cache line'),
      details: Object.entries(VERDICTS).map(([verdict, label]) => {
        const count = lines.filter(({ sharing }) => sharing === verdict).length;
        return count > 0 && detail('', formatCount(count), label.toLowerCase());
      }),
    },
    body: (
      <div className="panel">
        <div className="chart-bar">{controls}</div>
        <div className="panel-scroll cache-lines">
          <Capped items={lines} first={12} show={(line) => <LineTile line={line} />} />
        </div>
      </div>
    ),
  }),
};

const hex = (offset: number): string => `0x${offset.toString(16).padStart(2, '0')}`;

function LineTile({ line }: { line: CacheLine }): ReactElement {
  const { address, sharing, reason, contendedLoads, remoteLoads, stores, offsets, sourceId } = line;
  return (
    <article className="tile cache-line" aria-label={`Cache line ${address}`}>
      <div>
        <header className="row">
          <b className={`verdict sharing-${sharing}`}>{VERDICTS[sharing]}</b>
          <button className="inline-link" title="Show it in the report" onClick={() => showLine(sourceId, line.line)}>
            <code>{address}</code>
          </button>
        </header>
        <p>
          <Prose text={reason} />
        </p>
        <Bytes line={line} />
        <p className="row byte-legend muted">
          <span>
            <i className="swatch loads" /> above: {formatCountOf(contendedLoads, 'contended load')}
            {remoteLoads > 0 && `, ${formatCount(remoteLoads)} from another socket`}
          </span>
          <span>
            <i className="swatch stores" /> below: {formatCountOf(stores, 'store')}
          </span>
        </p>
      </div>
      {offsets.length > 0 && (
        <div className="offsets">
          <p className="muted">
            <span>Offset</span> <span>Readers</span> <span>Writers</span>
          </p>
          <Capped
            items={offsets}
            first={16}
            show={({ offset, readers, writers }) => (
              <div>
                <code>{hex(offset)}</code>
                <Accesses accesses={readers} count="contendedLoads" sourceId={sourceId} />
                <Accesses accesses={writers} count="stores" sourceId={sourceId} />
              </div>
            )}
          />
        </div>
      )}
    </article>
  );
}

/** Perf does not say how wide an access is, so only its first byte is marked. */
function Bytes({ line: { bytes, offsets } }: { line: CacheLine }): ReactElement {
  const used = new Map(offsets.map((use) => [use.offset, use]));
  const bar = (use: CacheLineOffset | undefined, count: 'contendedLoads' | 'stores'): { height: string } => {
    const most = Math.max(...offsets.map((other) => other[count]));
    return { height: use?.[count] ? `max(2px, ${(use[count] / most) * 100}%)` : '0' };
  };
  return (
    <div
      className="bytes"
      role="img"
      aria-label={`${bytes} bytes, used at ${offsets.map(({ offset }) => hex(offset)).join(', ')}`}
    >
      {Array.from({ length: bytes }, (_, byte) => {
        const use = used.get(byte);
        const counts =
          use && `${formatCountOf(use.contendedLoads, 'contended load')}, ${formatCountOf(use.stores, 'store')}`;
        return (
          <div key={byte} className={use && 'used'} title={counts && `${hex(byte)}: ${counts}`}>
            <i className="loads" style={bar(use, 'contendedLoads')} />
            <span />
            <i className="stores" style={bar(use, 'stores')} />
            {byte % (bytes / 8) === 0 && <small>{hex(byte)}</small>}
          </div>
        );
      })}
    </div>
  );
}

interface AccessesProps {
  accesses: CacheLineAccess[];
  count: 'contendedLoads' | 'stores';
  sourceId: string;
}

function Accesses({ accesses, count, sourceId }: AccessesProps): ReactElement {
  function show(access: CacheLineAccess): ReactElement {
    const { symbol, object, sourceLine, codeAddress, thread, cpus, line } = access;
    const about = [symbol, sourceLine, object, codeAddress, thread, cpus !== null && formatCountOf(cpus, 'CPU')];
    return (
      <button className="row" title={about.filter(Boolean).join('\n')} onClick={() => showLine(sourceId, line)}>
        <span className="truncated">
          {(symbol ?? codeAddress)?.replace(/^0x0+(?=.)/, '0x') ?? 'unnamed code'}{' '}
          <span className="muted">{thread ?? sourceLine?.replace(/^.*(?=:)/, '')}</span>
        </span>
        <span className="pushed">{formatCount(access[count])}</span>
      </button>
    );
  }
  return (
    <div>
      {accesses.length > 0 ? (
        <Capped items={accesses} first={3} show={show} />
      ) : (
        <span className="muted">none sampled</span>
      )}
    </div>
  );
}
