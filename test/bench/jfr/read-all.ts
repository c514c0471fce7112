// Our side of ReadAll.java: `read-all FILE` fills the tables, and prints the seconds that took, without Node's start.
import { withRuns } from '../../../main/cli/runs';

const start = performance.now();
void withRuns(process.argv.slice(2), {}, false, async () => console.log((performance.now() - start) / 1000));
