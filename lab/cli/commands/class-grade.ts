import { gradeLearners } from "../../app/class/actions.js";
import { actOf, chosenAssignments, chosenIds, openClass, progressBar, reportFailures } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ListOptions, ReasonOptions } from "../options.js";
import { run as showStatus } from "./class-status.js";

export async function run(
  host: Host,
  names: string[],
  options: ReasonOptions & ListOptions & ExerciseOptions & { cache: boolean },
): Promise<number> {
  const classroom = openClass(host);
  const ids = chosenIds(classroom, names, names.length === 0);
  const learners = classroom.learners(ids, chosenAssignments(classroom, options));
  const batch = {
    classroom,
    act: actOf(options),
    learners,
    signal: host.interruption(),
    onProgress: progressBar(host, "Grading"),
  };
  const outcomes = await gradeLearners(batch, options, host.terminal.progress);
  await showStatus(host, options);
  return reportFailures(host, outcomes) || Number(outcomes.some(({ result }) => result?.passed !== result?.total));
}
