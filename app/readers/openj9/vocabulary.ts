import { isTuningFlag } from '../gc/tuning-flags';
import type { Line } from '../reader';
import type { Element } from './elements';

function names(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}

/** Names that only this format uses. See gc/verbose/schema.xsd in Eclipse OMR. */
const DISTINCT = names(`
  verbosegc exclusive-start exclusive-end response-info af-start af-end sys-start sys-end allocation-taxation
  cycle-start cycle-continue cycle-end gc-start gc-end gc-op mem-info cold-mem-info remembered-set
  remembered-set-cleared pending-finalizers arraylet-reference arraylet-primitive arraylet-unknown allocation-stats
  allocated-bytes largest-consumer allocation-satisfied allocation-unsatisfied percolate-collect heap-resize
  trace-info cardclean-info card-cleaning classunload-info compact-info scavenger-info memory-copied memory-traced
  memory-cardclean copy-failed ownableSynchronizers stringconstants concurrent-kickoff concurrent-aborted
  concurrent-halted concurrent-start concurrent-end concurrent-mark-start concurrent-mark-end concurrent-trace-info
  concurrent-collection-start concurrent-collection-end concurrent-global-final syncgc-info free-mem free-mem-delta
  work-packet-overflow exclusiveaccess-info nondeterministic-sweep non-monotonic-time utilization-tracker-overflow
  trigger-start trigger-end thread-priority out-of-memory cpu-util heap-fixup continuation-objects offheap-objects
  object-monitors refs_cleared timesms classloadersunloaded`);

/** Names that a service's own XML could have too. */
const PLAIN = names(`
  initialized reinitialized attribute system region metronome vmargs vmarg mem numa references finalization
  continuations kickoff reason warning event scan trace halted traced cards quanta regions
  af sys con gc time minimum nursery tenured soa loa refs flipped failed scavenger expansion contraction compaction
  classunloading stats percolating_collect summary details duration heap immortal gcthreadpriority`);

/** Attributes that make a plain name ours. */
const TELLTALE = /^(?:free|freebytes|candidates|intervalms|totalms|exclusiveaccessms|requested_bytes|quantumCount)$/;

/** Attributes whose words the VM chooses. Thread names, for one, are the service's. */
const WORD_ATTRIBUTES = names(`
  type oldtype newtype reason terminationReason details event space from to success quantumType state status`);
const FACTS = /^(?:gcPolicy|(?:max|initial)HeapSize|gcthreads|numCPUs(?: active)?|physicalMemory|architecture|os)$/;
export const PLAIN_VALUE = /^[\w .:-]+$/;
const NUMBER_OR_TIME = /^(?:-?\d+(?:[.,]\d+)?%?|\d{4}-\d\d-\d\dT[\d:.]+|(?:\w{3} +){1,2}\d+ [\d:]{8} \d{4})$/;
const SIZE_OPTION =
  /^-X(?:m[nos][sx]?|mx|ss|softmx|minf|maxf|mine|maxe|mint|maxt|(?:conc)?gcthreads|concurrent(?:level|background))[\d.]+[kmgt]?$/i;
const GC_OPTION =
  /^-X(?:gcpolicy:[a-z]+|gc:[A-Za-z]+(?:=[\d.]+[kmgKMG]?)?(?:,[A-Za-z]+(?:=[\d.]+[kmgKMG]?)?)*|(?:no)?(?:compressedrefs|classgc|compactgc|compactexplicitgc|loa)|disableexplicitgc)$/;

/** When an element is ours: anywhere, only inside one of ours, or never. */
export function whenOurs({ name, attributes, isEmpty }: Element): 'always' | 'inside' | 'never' {
  if (DISTINCT.has(name)) return 'always';
  if (!PLAIN.has(name)) {
    // Each release adds counters.
    const isCounters =
      isEmpty && attributes.size > 0 && [...attributes.values()].every((value) => NUMBER_OR_TIME.test(value));
    return isCounters ? 'inside' : 'never';
  }
  const isStamped = attributes.has('timestamp') && (attributes.has('id') || attributes.has('event'));
  const isStanza = isStamped && /^(?:(?:re)?initialized|con|gc)$/.test(name);
  const isWarning = name === 'warning' && attributes.size === 1 && attributes.has('details');
  return isStanza || isWarning || [...attributes.keys()].some((key) => TELLTALE.test(key)) ? 'always' : 'inside';
}

export function isListed({ name }: Element): boolean {
  return DISTINCT.has(name) || PLAIN.has(name);
}

export function isTuningOption(option: string): boolean {
  return isTuningFlag(option) || SIZE_OPTION.test(option) || GC_OPTION.test(option);
}

/** The tag with only the attributes that cannot hold the service's data. */
export function shareableTag(element: Element, line: Line): string {
  const kept = [...element.attributes.keys()].flatMap((attribute) => {
    const value = element.textIn(line, attribute);
    return isShareable(element, attribute, value) ? [` ${attribute}="${value}"`] : [];
  });
  return `<${element.isEnd ? '/' : ''}${element.name}${kept.join('')}${element.isEmpty ? ' /' : ''}>`;
}

function isShareable(element: Element, attribute: string, value: string): boolean {
  if (element.name === 'vmarg') return attribute === 'name' && isTuningOption(value);
  const isFact = element.name === 'attribute' && FACTS.test(element.words('name'));
  if (isFact || element.name === 'verbosegc') return PLAIN_VALUE.test(value);
  if (element.name === 'attribute' || /name$/i.test(attribute)) return false;
  const isWords = WORD_ATTRIBUTES.has(attribute) || element.name === 'reason';
  return NUMBER_OR_TIME.test(value) || (isWords && element.words(attribute) !== '');
}
