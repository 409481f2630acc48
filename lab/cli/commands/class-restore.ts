import { restoreAll } from "../../course/actions.js";
import { begun } from "../../model/batch.js";
import { localTime } from "../../terminal/terminal.js";
import { batchOf, chosenAssignment, chosenIds } from "../app.js";
import { describeChoice } from "../class-output.js";
import type { Cli } from "../cli.js";
import { confirmBatch, reportLeftOut } from "../losses.js";

export async function run(cli: Cli, names: string[]): Promise<number> {
  const ids = chosenIds(cli, names);
  const batch = batchOf(cli, "Restoring", ids, [chosenAssignment(cli)]);
  const attempts = cli.options.all ? begun(batch.attempts) : batch.attempts;
  await confirmBatch(cli, `Take a snapshot, then bring back the earlier work of ${describeChoice(ids)}?`);
  const outcomes = await restoreAll({ ...batch, attempts }, undefined, cli.options);
  for (const { name, result } of outcomes) {
    if (!result) continue;
    const { restored, undidReset } = result;
    const what = undidReset ? "the work from before the reset" : "the newest that differed";
    cli.print(`${name}: snapshot ${restored.id} is back. It is ${what}, from ${localTime(restored.takenAt)}.`);
  }
  reportLeftOut(cli, outcomes);
  return cli.reportFailures(outcomes);
}
