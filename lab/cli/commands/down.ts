import { purge } from "../../course/purge.js";
import { logForPod } from "../../people/audit.js";
import { releaseLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { foreseeLosses } from "../../workspace/save.js";
import { stop } from "../../workspace/up.js";
import { attemptFor } from "../app.js";
import { confirmLosses } from "../confirm-losses.js";
import type { Host } from "../host.js";
import type { PodOptions, PurgeOptions, ReasonOptions } from "../options.js";
import { warnAbout } from "../terminal.js";

export async function run(host: Host, options: ReasonOptions & PodOptions & PurgeOptions): Promise<void> {
  const attempt = await attemptFor(host, options);
  const { pod } = attempt;
  if (!attempt.findPodRecord()) return host.terminal.out(`${pod.missing().message}\n`);
  if (options.purge) {
    await confirmLosses(host, "Take a snapshot, then remove the pod and its workspace?", options.yes, () =>
      foreseeLosses(attempt, options),
    );
    const { stale, ...saved } = await logForPod(attempt, { action: "down", detail: "purge" }, () =>
      purge(attempt, options),
    );
    await releaseLink(attempt);
    if (stale) warnAbout(host, attempt.id, `The points may be stale. ${stale.reason}`);
    return host.terminal.out(`The pod is removed. ${describeSaved(saved)}\n`);
  }
  await logForPod(attempt, { action: "down" }, () => stop(attempt));
  await releaseLink(attempt);
  host.terminal.out(`The pod is stopped, and your work is kept. ${pod.command("up")} starts it again.\n`);
}
