import { purge } from "../../course/purge.js";
import { logForPod } from "../../people/audit.js";
import { releaseLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { foreseeLosses } from "../../workspace/save.js";
import { stop } from "../../workspace/up.js";
import { attemptFor } from "../app.js";
import type { Cli } from "../cli.js";
import { confirmLosses } from "../losses.js";

export async function run(cli: Cli, options: { purge?: boolean }): Promise<void> {
  const attempt = await attemptFor(cli);
  const { pod } = attempt;
  if (!attempt.findPodRecord()) return cli.print(pod.missing().message);
  if (options.purge) {
    await confirmLosses(cli, "Take a snapshot, then remove the pod and its workspace?", () =>
      foreseeLosses(attempt, cli.options),
    );
    const { stale, ...saved } = await logForPod(attempt, { action: "down", detail: "purge" }, () =>
      purge(attempt, cli.options),
    );
    await releaseLink(attempt);
    if (stale) cli.warnAbout(attempt.id, `The points may be stale. ${stale.reason}`);
    return cli.print(`The pod is removed. ${describeSaved(saved)}`);
  }
  await logForPod(attempt, { action: "down" }, () => stop(attempt));
  await releaseLink(attempt);
  cli.print(`The pod is stopped, and your work is kept. ${pod.command("up")} starts it again.`);
}
