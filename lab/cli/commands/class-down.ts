import { purgeClass, stopLearners } from "../../app/class/actions.js";
import { openClass, progressBar, reportFailures, reportLeftOut, succeeded } from "../class-output.js";
import type { PurgeOptions } from "../options.js";
import { confirm, hostTerminal, warnAbout } from "../terminal.js";

export async function run(options: PurgeOptions): Promise<number> {
  const classroom = openClass();
  const { ids } = classroom;
  if (!options.purge) {
    const outcomes = await stopLearners({ classroom, ids, onProgress: progressBar("Stopping") });
    hostTerminal.out(`${succeeded(outcomes)} pods are stopped, and all work is kept. A login starts a pod again.\n`);
    return reportFailures(outcomes);
  }
  await confirm(`Take snapshots, then remove ${ids.length} pods and their workspaces?`, options.yes);
  const outcomes = await purgeClass({ classroom, onProgress: progressBar("Removing") }, options);
  reportLeftOut(outcomes);
  for (const { id, result } of outcomes)
    if (result?.stale)
      warnAbout(id, `The figures may be stale. ${result.stale.reason} The next export tries to grade it.`);
  hostTerminal.out(
    `${succeeded(outcomes)} pods are removed. \`lab class export\` still has the grades and the work.\n`,
  );
  return reportFailures(outcomes);
}
