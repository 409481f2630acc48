import { gradeAll } from "../../course/actions.js";
import { attemptsOf } from "../../model/attempt.js";
import { actorOf } from "../app.js";
import { chosenAssignments, chosenIds, openClass, progressBar, reportFailures } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, ListOptions, ReasonOptions } from "../options.js";
import { run as showStatus } from "./class-status.js";

export async function run(
  host: Host,
  names: string[],
  options: ReasonOptions & ListOptions & ExerciseOptions & { cache: boolean },
): Promise<number> {
  const course = openClass(host);
  const ids = chosenIds(course, names, names.length === 0);
  const attempts = attemptsOf(course, ids, chosenAssignments(course, options));
  const batch = {
    course,
    actor: actorOf(options),
    attempts,
    signal: host.interruption(),
    onProgress: progressBar(host, "Grading"),
  };
  const outcomes = await gradeAll(batch, options, host.terminal.progress);
  await showStatus(host, options);
  return reportFailures(host, outcomes) || Number(outcomes.some(({ result }) => result?.passed !== result?.total));
}
