import { stepNumbered } from "../../../grader/exercise/exercise.js";
import { resetAll } from "../../course/actions.js";
import { describeSaved, losesAnything } from "../../terminal/saved.js";
import { batchOf, chosenAssignment, chosenIds } from "../app.js";
import { describeChoice, succeeded } from "../class-output.js";
import type { Cli } from "../cli.js";
import { confirmBatch } from "../losses.js";

export async function run(cli: Cli, names: string[], options: { to?: string }): Promise<number> {
  const ids = chosenIds(cli, names);
  const assignment = chosenAssignment(cli);
  const { number } = stepNumbered(assignment.exercise(), options.to ?? 1);
  await confirmBatch(cli, `Take a snapshot, then give ${describeChoice(ids)} a new pod at step ${number}?`);
  const batch = batchOf(cli, "Resetting", ids, [assignment]);
  const outcomes = await resetAll(batch, assignment, number, cli.options, cli.progress);
  for (const { name, result } of outcomes)
    if (result && (result.snapshot || losesAnything(result))) cli.print(`${name}: ${describeSaved(result)}`);
  cli.print(
    `${succeeded(outcomes)} pods are new, and all points stay. \`lab class restore NAME\` brings a learner's work back.`,
  );
  return cli.reportFailures(outcomes);
}
