import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { resetLearners } from "../../app/class/actions.js";
import { Classroom } from "../../app/class/classroom.js";
import { describeSaved } from "../../pods/saved.js";
import { chosenIds, describeChoice, progressBar, reportFailures, succeeded } from "../class-output.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(
  names: string[],
  options: DestructiveOptions & { all?: boolean; to?: string },
): Promise<number> {
  const classroom = Classroom.open();
  const ids = chosenIds(classroom, names, options.all);
  const { number } = stepNumbered(classroom.exercise, options.to ?? 1);
  await confirm(`Take a snapshot, then give ${describeChoice(ids)} a new pod at step ${number}?`, options.yes);
  const outcomes = await resetLearners(
    classroom,
    ids,
    number,
    options,
    hostTerminal.progress,
    progressBar("Resetting"),
  );
  for (const { id, result } of outcomes) if (result?.snapshot) hostTerminal.out(`${id}: ${describeSaved(result)}\n`);
  hostTerminal.out(`${succeeded(outcomes)} pods are new. \`lab class restore NAME\` brings a learner's work back.\n`);
  return reportFailures(outcomes);
}
