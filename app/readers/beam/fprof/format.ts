import { textOf, type Line, type ReaderContext, type TextFormat, type TextReader, type Verdict } from '../../reader';
import { AnalysisParser } from './analysis';
import { MixTableParser } from './mix-table';
import { FORMAT_NAME, ProfileWriter } from './profile';

const PROGRESS = /^(?:Warmup|Reading trace data|Processing data|Creating output)\.\.\.$|^End of trace!$/;
/** Any program could print these, so they are fprof's only after its other lines. */
const LATER_PROGRESS = /^(?:Done!|[.,]+)$/;

class FprofReader implements TextReader {
  private readonly analysis: AnalysisParser;
  private readonly mixTable: MixTableParser;
  private readonly writer: ProfileWriter;
  private lastAnalysisLine = 0;
  private sawProgress = false;

  constructor(context: ReaderContext) {
    this.writer = new ProfileWriter(context);
    this.analysis = new AnalysisParser(this.writer, context.strings);
    this.mixTable = new MixTableParser(this.writer, context.strings);
  }

  read(line: Line): Verdict {
    let verdict = this.analysis.read(line);
    if (verdict !== 'unread') this.lastAnalysisLine = line.number;
    else verdict = this.mixTable.read(line);
    if (verdict !== 'unread') return verdict;

    const text = textOf(line);
    this.sawProgress ||= PROGRESS.test(text);
    const isProgress = (this.sawProgress || this.writer.hasBegun) && (PROGRESS.test(text) || LATER_PROGRESS.test(text));
    return isProgress ? 'known' : 'unread';
  }

  shareable(line: Line): string {
    return line.number === this.lastAnalysisLine ? this.analysis.wholeText : textOf(line);
  }
}

export const fprof: TextFormat = {
  name: FORMAT_NAME,
  description: 'the analyses of fprof and mix profile.fprof',
  createReader: (context) => new FprofReader(context),
  positionOf: () => null,
};
