import { majorVersion } from '../../../app/model/dataset';
import { attachedVmLine } from '../../../app/readers/jfr/attached-vm';
import type { Feed, FeedSink } from '../feed';
import type { JvmProcess } from './jvm-process';
import { textCounter } from './perf-data';
import type { Target } from './target';

/** Gives the JVM's version and tuning flags, once. */
export class FactsFeed implements Feed {
  readonly name = 'jvm.txt';
  private isPassed = false;

  private constructor(private readonly line: string) {}

  /** Unlike the process's command line, the JVM's answer has the options from files and from the environment. */
  static async of(target: Target, version: string | null): Promise<FactsFeed> {
    const options = /^jvm_args: (.*)$/m.exec(await target.ask('VM.command_line'))?.[1].split(' ') ?? [];
    return new FactsFeed(attachedVmLine(withBuild(version, target.jvm), options));
  }

  async poll(sink: FeedSink): Promise<void> {
    if (this.isPassed) return;
    this.isPassed = true;
    await sink.beginFile(this.name);
    await sink.push(Buffer.from(`${this.line}\n`));
  }
}

/** As logs and recordings give it, so that a comparison sees no difference. JDK 8 numbers its VM apart. */
function withBuild(version: string | null, { perfData }: JvmProcess): string | null {
  const ofVm = textCounter(perfData, 'java.property.java.vm.version');
  if (version === null || ofVm === null) return version;
  return majorVersion(version) > 8 ? ofVm : version + (/-b\d+$/.exec(ofVm)?.[0] ?? '');
}
