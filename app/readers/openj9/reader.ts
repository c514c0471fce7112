import { detach } from '../../model/strings';
import { textOf, type Line, type ReaderContext, type TextReader, type Verdict } from '../reader';
import { Sample } from '../text/sample';
import { Shapes } from '../text/shapes';
import { isWrapped } from '../text/wrappers';
import { elementsOf, isAllTags, type Element } from './elements';
import { headerHandlers } from './header';
import { Log, type Handlers, type Step } from './log';
import { memoryHandlers } from './memory';
import { oldFormatHandlers } from './old-format';
import { stopHandlers } from './stops';
import { isListed, shareableTag, whenOurs } from './vocabulary';

/** What to do with every line of one shape. */
interface Plan {
  elements: Element[];
  steps: Step[];
  /** Whether the line could be anybody's outside a stanza of ours. */
  needsStanza: boolean;
  /** How many stanzas the line opens, less those that it closes. */
  nesting: number;
  /** Whether the line starts a stanza that is never inside another. */
  isOutermost: boolean;
}

const HANDLERS: Handlers = { ...headerHandlers, ...stopHandlers, ...memoryHandlers, ...oldFormatHandlers };
const OUTERMOST = /^(?:verbosegc|initialized|exclusive-start|exclusive-end|af|sys)$/;
const XML_DECLARATION = '<?xml version="1.0" ?>';
/** The first part of a tag that mail has wrapped. */
const UNFINISHED_TAG = /^\s*<[A-Za-z_-]+(?: [\w-]+="[^"]*")*(?: [\w-]+="[^"]*)?$/;
const MAX_TAG_LENGTH = 4096;
const NOTHING: Plan = { elements: [], steps: [], needsStanza: false, nesting: 0, isOutermost: false };
/** Most likely a newer release's counters, but not surely enough to share. */
const UNLISTED: Plan = { ...NOTHING, needsStanza: true };

/**
 * Reads OpenJ9's verbose GC log tag by tag. It is seldom well-formed XML: it is still being written,
 * cut by rotation, or mixed with the service's output.
 */
export class OpenJ9Reader implements TextReader {
  private readonly shapes = new Shapes<Plan | 'unfinished' | null>(
    (sample) => this.planOf(sample),
    (text) => (text.includes('<') ? undefined : null),
  );
  private readonly log: Log;
  private depth = 0;
  private unfinished = '';
  private lastPlan = NOTHING;

  constructor(context: ReaderContext) {
    this.log = new Log(context);
  }

  read(line: Line): Verdict {
    if (this.unfinished !== '') {
      const text = `${this.unfinished} ${textOf(line).trimStart()}`;
      const verdict = text.lastIndexOf('<') === 0 ? this.readText(text, 0, text.length, line.number) : 'unread';
      if (verdict !== 'unread') return verdict;
    }
    return this.readText(line.text, line.start, line.end, line.number);
  }

  /** A wrapped tag is shared whole, on its last line. */
  shareable(): string {
    const { lastPlan, log } = this;
    if (lastPlan === NOTHING) return this.unfinished === '' ? XML_DECLARATION : '';
    const indent = '  '.repeat(Math.max(0, this.depth - Math.max(0, lastPlan.nesting)));
    return indent + lastPlan.elements.map((element) => shareableTag(element, log.line)).join('');
  }

  beginFile(): void {
    this.log.recorder.timeline.beginFile();
  }

  private readText(text: string, start: number, end: number, number: number): Verdict {
    const plan = this.shapes.planFor(text, start, end);
    if (plan === null) return 'unread';
    if (plan === 'unfinished') {
      this.unfinished = detach(text.slice(start, end).trimStart());
      this.lastPlan = NOTHING;
      return 'known';
    }
    if (plan.needsStanza && this.depth === 0) return 'unread';
    if (plan === UNLISTED) return 'private';

    const { line } = this.log;
    line.text = text;
    line.start = start;
    line.end = end;
    line.number = number;
    this.unfinished = '';
    this.lastPlan = plan;
    this.depth = Math.max(0, (plan.isOutermost ? 0 : this.depth) + plan.nesting);
    for (const step of plan.steps) step();
    return 'known';
  }

  private planOf(sample: Sample): Plan | 'unfinished' | null {
    const { text } = sample;
    if (text.trim() === XML_DECLARATION) return NOTHING;
    if (text.length < MAX_TAG_LENGTH && UNFINISHED_TAG.test(text)) {
      const completed = new Sample(/="[^"]*$/.test(text) ? `${text}">` : `${text}>`);
      return elementsOf(completed).some((element) => whenOurs(element) !== 'never') ? 'unfinished' : null;
    }
    const found = ourElementsOf(sample);
    if (found.length === 0) return null;
    const elements = found.filter(isListed);
    if (elements.length === 0) return UNLISTED;

    const stanzas = elements.filter(({ name, isEmpty }) => !isEmpty && name !== 'verbosegc');
    return {
      elements,
      steps: elements.flatMap((element) => this.stepOf(element) ?? []),
      needsStanza: elements.every((element) => whenOurs(element) === 'inside'),
      nesting: stanzas.reduce((nesting, { isEnd }) => nesting + (isEnd ? -1 : 1), 0),
      isOutermost: OUTERMOST.test(elements[0].name) && !elements[0].isEnd,
    };
  }

  private stepOf(element: Element): Step | null {
    const key = element.isEnd ? `/${element.name}` : element.name;
    return Object.hasOwn(HANDLERS, key) ? HANDLERS[key](element, this.log) : null;
  }
}

/** None for a line that is still wrapped. Beside other text, only unmistakable tags count. */
export function ourElementsOf(sample: Sample): Element[] {
  const { text } = sample;
  const elements = elementsOf(sample);
  if (isAllTags(text) && elements.every((element) => whenOurs(element) !== 'never')) return elements;
  const ours = elements.filter(
    (element) => whenOurs(element) === 'always' && (element.isEnd || element.attributes.size > 0),
  );
  return ours.length > 0 && isWrapped(text) ? [] : ours;
}
