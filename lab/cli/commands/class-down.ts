import { counted } from "../../../common/text.js";
import { purgeClass, stopAll, withPods } from "../../course/actions.js";
import { countUnsent } from "../../lti/scores.js";
import { SKIPPED_IN_GENERAL } from "../../terminal/saved.js";
import { actorOf } from "../app.js";
import { chosenAssignments, openClass, progressBar, reportFailures, reportPurged, succeeded } from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, PurgeOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

export async function run(host: Host, options: ReasonOptions & PurgeOptions & ExerciseOptions): Promise<number> {
  const course = openClass(host);
  const attempts = withPods(course, chosenAssignments(course, options));
  if (!options.purge) {
    const outcomes = await stopAll({
      course,
      actor: actorOf(options),
      attempts,
      onProgress: progressBar(host, "Stopping"),
    });
    host.terminal.out(`${succeeded(outcomes)} pods are stopped, and all work is kept. A login starts a pod again.\n`);
    return reportFailures(host, outcomes);
  }
  await confirm(
    host,
    `${SKIPPED_IN_GENERAL}\nTake snapshots, then remove ${attempts.length} pods and their workspaces?`,
    options.yes,
  );
  const outcomes = await purgeClass(
    { course, actor: actorOf(options), onProgress: progressBar(host, "Removing") },
    options,
  );
  reportPurged(host, outcomes);
  host.terminal.out(
    `${succeeded(outcomes)} pods are removed. \`lab class export\` still has the grades and the work.\n`,
  );
  for (const platform of course.platforms.all()) {
    const count = await countUnsent(course, platform);
    if (count > 0)
      host.terminal.progress.step(
        `${platform.issuer} lacks ${counted(count, "score")}. Before the next \`lab class up\`, run \`lab class serve\` until \`lab class lti list\` shows none.`,
      );
  }
  return reportFailures(host, outcomes);
}
