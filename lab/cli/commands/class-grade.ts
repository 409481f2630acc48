import type { Report } from "../../../grader/report/report.js";
import { forEachLearner } from "../../app/class/batch.js";
import { Classroom } from "../../app/class/classroom.js";
import { gradePod } from "../../app/grade.js";
import { SILENT } from "../../pods/lifecycle.js";
import { chosenIds, progressBar, reportFailures } from "../class-output.js";
import type { ListOptions } from "../options.js";
import { hostTerminal, interruption } from "../terminal.js";
import { run as showStatus } from "./class-status.js";

export async function run(names: string[], options: ListOptions & { cache: boolean }): Promise<number> {
  const classroom = Classroom.open();
  const ids = chosenIds(classroom, names, names.length === 0);
  const engine = await classroom.engine();
  await engine.provideImage(classroom.exercise.packages, hostTerminal.progress);
  const signal = interruption();
  const gradeOne = (id: string): Promise<Report> => {
    signal.throwIfAborted();
    return gradePod(classroom.podOf(id), { cache: options.cache, sandboxes: 1, progress: SILENT, signal });
  };
  // One more than the cores, to use the time in which a sandbox waits on the engine.
  const outcomes = await forEachLearner(ids, gradeOne, progressBar("Grading"), (await engine.capacity()) + 1);
  signal.throwIfAborted();
  await showStatus(options);
  return reportFailures(outcomes) || Number(outcomes.some(({ result }) => result?.passed !== result?.total));
}
