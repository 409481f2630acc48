import { removeLearners } from "../../course/actions.js";
import { batchOf, openClass } from "../app.js";
import { describeChoice } from "../class-output.js";
import type { Cli } from "../cli.js";
import { confirmBatch, reportPurged } from "../losses.js";

export async function run(cli: Cli, names: string[]): Promise<number> {
  const course = openClass(cli);
  course.requireOpen();
  const ids = [...new Set(names.map((name) => course.recordOf(name).id))];
  await confirmBatch(cli, `Take a snapshot, then remove ${describeChoice(ids)} from the class?`);
  const outcomes = await removeLearners(batchOf(cli, "Removing", ids), cli.options);
  reportPurged(cli, outcomes);
  cli.terminal.out(`Removed from the class: ${describeChoice(ids)}. Points and work are kept.
Take them out of your roster too: \`lab class up\` brings back whoever it lists.
`);
  const exitCode = cli.reportFailures(outcomes);
  const kept = outcomes.filter(({ error }) => error).map(({ name }) => name);
  if (kept.length > 0)
    cli.terminal.err(
      `Locked out, but the pod is not removed: ${describeChoice(kept)}. Fix the cause, and run this again.\n`,
    );
  return exitCode;
}
