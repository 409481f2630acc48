import { logForPod } from "../../app/class/staff-log.js";
import { foreseeLosses } from "../../app/losses.js";
import { purge } from "../../app/purge.js";
import { stop } from "../../app/up.js";
import { releaseLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { learnerFor } from "../app.js";
import { actOf } from "../class-output.js";
import { confirmLosses } from "../confirm-losses.js";
import type { Host } from "../host.js";
import type { PodOptions, PurgeOptions, ReasonOptions } from "../options.js";
import { warnAbout } from "../terminal.js";

export async function run(host: Host, options: ReasonOptions & PodOptions & PurgeOptions): Promise<void> {
  const learner = await learnerFor(host, options);
  const { pod } = learner;
  if (!pod.stored) return host.terminal.out(`${pod.missing().message}\n`);
  if (options.purge) {
    await confirmLosses(host, "Take a snapshot, then remove the pod and its workspace?", options.yes, () =>
      foreseeLosses(learner, options),
    );
    const { stale, ...saved } = await logForPod(learner, actOf(options), { action: "down", detail: "purge" }, () =>
      purge(learner, options),
    );
    await releaseLink(learner);
    if (stale) warnAbout(host, learner.id, `The points may be stale. ${stale.reason}`);
    return host.terminal.out(`The pod is removed. ${describeSaved(saved)}\n`);
  }
  await logForPod(learner, actOf(options), { action: "down" }, () => stop(learner));
  await releaseLink(learner);
  host.terminal.out(`The pod is stopped, and your work is kept. ${pod.command("up")} starts it again.\n`);
}
