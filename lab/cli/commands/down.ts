import { purge } from "../../app/purge.js";
import { stop } from "../../app/up.js";
import { releaseLink } from "../../server/agent/control.js";
import { describeSaved } from "../../terminal/saved.js";
import { learnerFor } from "../app.js";
import type { PodOptions, PurgeOptions } from "../options.js";
import { confirm, hostTerminal, warnAbout } from "../terminal.js";

export async function run(options: PodOptions & PurgeOptions): Promise<void> {
  const learner = await learnerFor(options);
  const { pod } = learner;
  if (!pod.stored) return hostTerminal.out(`${pod.missing().message}\n`);
  if (options.purge) {
    await confirm("Take a snapshot, then remove the pod and its workspace?", options.yes);
    const { stale, ...saved } = await purge(learner, options);
    await releaseLink(learner);
    if (stale) warnAbout(learner.id, `The points may be stale. ${stale.reason}`);
    return hostTerminal.out(`The pod is removed. ${describeSaved(saved)}\n`);
  }
  await stop(learner);
  await releaseLink(learner);
  hostTerminal.out(`The pod is stopped, and your work is kept. ${pod.command("up")} starts it again.\n`);
}
