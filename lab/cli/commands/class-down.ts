import { counted } from "../../../common/text.js";
import { purgeClass, stopLearners, withPods } from "../../app/class/actions.js";
import { countUnsent } from "../../app/lti/scores.js";
import { SKIPPED_IN_GENERAL } from "../../terminal/saved.js";
import {
  actOf,
  chosenAssignments,
  openClass,
  progressBar,
  reportFailures,
  reportPurged,
  succeeded,
} from "../class-output.js";
import type { Host } from "../host.js";
import type { ExerciseOptions, PurgeOptions, ReasonOptions } from "../options.js";
import { confirm } from "../terminal.js";

export async function run(host: Host, options: ReasonOptions & PurgeOptions & ExerciseOptions): Promise<number> {
  const classroom = openClass(host);
  const learners = withPods(classroom, chosenAssignments(classroom, options));
  if (!options.purge) {
    const outcomes = await stopLearners({
      classroom,
      act: actOf(options),
      learners,
      onProgress: progressBar(host, "Stopping"),
    });
    host.terminal.out(`${succeeded(outcomes)} pods are stopped, and all work is kept. A login starts a pod again.\n`);
    return reportFailures(host, outcomes);
  }
  await confirm(
    host,
    `${SKIPPED_IN_GENERAL}\nTake snapshots, then remove ${learners.length} pods and their workspaces?`,
    options.yes,
  );
  const outcomes = await purgeClass(
    { classroom, act: actOf(options), onProgress: progressBar(host, "Removing") },
    options,
  );
  reportPurged(host, outcomes);
  host.terminal.out(
    `${succeeded(outcomes)} pods are removed. \`lab class export\` still has the grades and the work.\n`,
  );
  for (const platform of classroom.platforms.all()) {
    const count = await countUnsent(classroom, platform);
    if (count > 0)
      host.terminal.progress.step(
        `${platform.issuer} lacks ${counted(count, "score")}. Before the next \`lab class up\`, run \`lab class serve\` until \`lab class lti list\` shows none.`,
      );
  }
  return reportFailures(host, outcomes);
}
