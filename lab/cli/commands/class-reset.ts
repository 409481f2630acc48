import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { resetAll } from "../../course/actions.js";
import { assignmentNamed } from "../../model/assignment.js";
import { attemptsOf } from "../../model/attempt.js";
import { describeSaved, losesAnything, SKIPPED_IN_GENERAL } from "../../terminal/saved.js";
import { actorOf } from "../app.js";
import { chosenIds, describeChoice, openClass, progressBar, reportFailures, succeeded } from "../class-output.js";
import type { Host } from "../host.js";
import type { DestructiveOptions, ExerciseOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

export async function run(
  host: Host,
  names: string[],
  options: ReasonOptions & DestructiveOptions & ExerciseOptions & { all?: boolean; to?: string },
): Promise<number> {
  const course = openClass(host);
  const ids = chosenIds(course, names, options.all);
  const assignment = assignmentNamed(course, options.exercise);
  const { number } = stepNumbered(assignment.exercise(), options.to ?? 1);
  await confirm(
    host,
    `${SKIPPED_IN_GENERAL}\nTake a snapshot, then give ${describeChoice(ids)} a new pod at step ${number}?`,
    options.yes,
  );
  const batch = {
    course,
    actor: actorOf(options),
    attempts: attemptsOf(course, ids, [assignment], actorOf(options)),
    onProgress: progressBar(host, "Resetting"),
  };
  const outcomes = await resetAll(batch, assignment, number, options, host.terminal.progress);
  for (const { name, result } of outcomes)
    if (result && (result.snapshot || losesAnything(result))) host.terminal.out(`${name}: ${describeSaved(result)}\n`);
  host.terminal.out(
    `${succeeded(outcomes)} pods are new, and all points stay. \`lab class restore NAME\` brings a learner's work back.\n`,
  );
  return reportFailures(host, outcomes);
}
