import { restoreLearners } from "../../app/class/actions.js";
import { Classroom } from "../../app/class/classroom.js";
import { chosenIds, describeChoice, progressBar, reportFailures, reportLeftOut } from "../class-output.js";
import type { DestructiveOptions } from "../options.js";
import { confirm, hostTerminal } from "../terminal.js";

export async function run(names: string[], options: DestructiveOptions & { all?: boolean }): Promise<number> {
  const classroom = Classroom.open();
  const ids = chosenIds(classroom, names, options.all);
  await confirm(`Take a snapshot, then bring back the earlier work of ${describeChoice(ids)}?`, options.yes);
  const outcomes = await restoreLearners(classroom, ids, undefined, options, progressBar("Restoring"));
  for (const { id, result } of outcomes)
    if (result) hostTerminal.out(`${id}: snapshot ${result.restored.id} is back.\n`);
  reportLeftOut(outcomes);
  return reportFailures(outcomes);
}
