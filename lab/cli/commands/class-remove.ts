import { removeLearners } from "../../course/actions.js";
import { attemptsOf } from "../../model/attempt.js";
import { SKIPPED_IN_GENERAL } from "../../terminal/saved.js";
import { actorOf } from "../app.js";
import { describeChoice, openClass, progressBar, reportFailures, reportPurged } from "../class-output.js";
import type { Host } from "../host.js";
import type { PurgeOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

export async function run(host: Host, names: string[], options: ReasonOptions & PurgeOptions): Promise<number> {
  const course = openClass(host);
  course.requireOpen();
  const ids = [...new Set(names.map((name) => course.recordOf(name).id))];
  await confirm(
    host,
    `${SKIPPED_IN_GENERAL}\nTake a snapshot, then remove ${describeChoice(ids)} from the class?`,
    options.yes,
  );
  const outcomes = await removeLearners(
    { course, actor: actorOf(options), attempts: attemptsOf(course, ids), onProgress: progressBar(host, "Removing") },
    options,
  );
  reportPurged(host, outcomes);
  host.terminal.out(`Removed from the class: ${describeChoice(ids)}. Points and work are kept.
Take them out of your roster too: \`lab class up\` brings back whoever it lists.
`);
  const exitCode = reportFailures(host, outcomes);
  const kept = outcomes.filter(({ error }) => error).map(({ name }) => name);
  if (kept.length > 0)
    host.terminal.err(
      `Locked out, but the pod is not removed: ${describeChoice(kept)}. Fix the cause, and run this again.\n`,
    );
  return exitCode;
}
