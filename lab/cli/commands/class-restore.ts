import { restoreAll } from "../../course/actions.js";
import { assignmentNamed } from "../../model/assignment.js";
import { attemptsOf } from "../../model/attempt.js";
import { begun } from "../../model/batch.js";
import { SKIPPED_IN_GENERAL } from "../../terminal/saved.js";
import { localTime } from "../../terminal/terminal.js";
import { actorOf } from "../app.js";
import { chosenIds, describeChoice, openClass, progressBar, reportFailures, reportLeftOut } from "../class-output.js";
import type { Host } from "../host.js";
import type { DestructiveOptions, ExerciseOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

export async function run(
  host: Host,
  names: string[],
  options: ReasonOptions & DestructiveOptions & ExerciseOptions & { all?: boolean },
): Promise<number> {
  const course = openClass(host);
  const ids = chosenIds(course, names, options.all);
  const chosen = attemptsOf(course, ids, [assignmentNamed(course, options.exercise)], actorOf(options));
  const attempts = options.all ? begun(chosen) : chosen;
  await confirm(
    host,
    `${SKIPPED_IN_GENERAL}\nTake a snapshot, then bring back the earlier work of ${describeChoice(ids)}?`,
    options.yes,
  );
  const outcomes = await restoreAll(
    { course, actor: actorOf(options), attempts, onProgress: progressBar(host, "Restoring") },
    undefined,
    options,
  );
  for (const { name, result } of outcomes) {
    if (!result) continue;
    const { restored, undidReset } = result;
    const what = undidReset ? "the work from before the reset" : "the newest that differed";
    host.terminal.out(
      `${name}: snapshot ${restored.id} is back. It is ${what}, from ${localTime(restored.takenAt)}.\n`,
    );
  }
  reportLeftOut(host, outcomes);
  return reportFailures(host, outcomes);
}
