import { counted } from "../../../common/text.js";
import { purgeClass, stopAll, withPods } from "../../course/actions.js";
import { countUnsent } from "../../lti/scores.js";
import { actorOf, chosenAssignments, openClass } from "../app.js";
import { succeeded } from "../class-output.js";
import type { Cli } from "../cli.js";
import { confirmBatch, reportPurged } from "../losses.js";

export async function run(cli: Cli, { purge }: { purge?: boolean }): Promise<number> {
  const [course, actor] = [openClass(cli), actorOf(cli)];
  const attempts = withPods(course, chosenAssignments(cli));
  if (!purge) {
    const outcomes = await stopAll({ course, actor, attempts, onProgress: cli.progressBar("Stopping") });
    cli.print(`${succeeded(outcomes)} pods are stopped, and all work is kept. A login starts a pod again.`);
    return cli.reportFailures(outcomes);
  }
  await confirmBatch(cli, `Take snapshots, then remove ${attempts.length} pods and their workspaces?`);
  const outcomes = await purgeClass({ course, actor, onProgress: cli.progressBar("Removing") }, cli.options);
  reportPurged(cli, outcomes);
  cli.print(`${succeeded(outcomes)} pods are removed. \`lab class export\` still has the grades and the work.`);
  for (const platform of course.platforms.all()) {
    const count = await countUnsent(course, platform);
    if (count > 0)
      cli.progress.step(
        `${platform.issuer} lacks ${counted(count, "score")}. Before the next \`lab class up\`, run \`lab class serve\` until \`lab class lti list\` shows none.`,
      );
  }
  return cli.reportFailures(outcomes);
}
