import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { resetLearners } from "../../app/class/actions.js";
import { describeSaved } from "../../terminal/saved.js";
import { chosenIds, describeChoice, openClass, progressBar, reportFailures, succeeded } from "../class-output.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(
  names: string[],
  options: DestructiveOptions & { all?: boolean; to?: string },
): Promise<number> {
  const classroom = openClass();
  const ids = chosenIds(classroom, names, options.all);
  const { number } = stepNumbered(classroom.exercise, options.to ?? 1);
  await confirm(`Take a snapshot, then give ${describeChoice(ids)} a new pod at step ${number}?`, options.yes);
  const batch = { classroom, ids, onProgress: progressBar("Resetting") };
  const outcomes = await resetLearners(batch, number, options, hostTerminal.progress);
  for (const { id, result } of outcomes)
    if (result?.snapshot || result?.leftOut.length) hostTerminal.out(`${id}: ${describeSaved(result)}\n`);
  hostTerminal.out(
    `${succeeded(outcomes)} pods are new, and all points stay. \`lab class restore NAME\` brings a learner's work back.\n`,
  );
  return reportFailures(outcomes);
}
