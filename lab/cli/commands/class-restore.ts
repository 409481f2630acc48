import { restoreLearners } from "../../app/class/actions.js";
import { localTime } from "../../terminal/terminal.js";
import { chosenIds, describeChoice, openClass, progressBar, reportFailures, reportLeftOut } from "../class-output.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(names: string[], options: DestructiveOptions & { all?: boolean }): Promise<number> {
  const classroom = openClass();
  const ids = chosenIds(classroom, names, options.all);
  await confirm(`Take a snapshot, then bring back the earlier work of ${describeChoice(ids)}?`, options.yes);
  const outcomes = await restoreLearners({ classroom, ids, onProgress: progressBar("Restoring") }, undefined, options);
  for (const { id, result } of outcomes) {
    if (!result) continue;
    const { restored, undidReset } = result;
    const what = undidReset ? "the work from before the reset" : "the newest that differed";
    hostTerminal.out(`${id}: snapshot ${restored.id} is back. It is ${what}, from ${localTime(restored.takenAt)}.\n`);
  }
  reportLeftOut(outcomes);
  return reportFailures(outcomes);
}
